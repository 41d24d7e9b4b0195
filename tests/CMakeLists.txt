find_package(GTest REQUIRED GLOBAL)
include(GoogleTest)
pkg_check_modules(Geographic REQUIRED IMPORTED_TARGET geographiclib)
# Debian 13's header calls libcrypto, which its .pc file leaves out.
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib libcrypto)

# Tests and benchmarks find the shipped data in the checkout, as the programs do.
file(WRITE ${PROJECT_BINARY_DIR}/tests/bin/checkout.txt "${PROJECT_SOURCE_DIR}")

# ortholap_tests(folder LINKS libraries... RUNS programs...): the tests of this folder, as the target <folder>_tests.
function(ortholap_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;RUNS")
  add_executable(${folder}_tests)
  ortholap_add_sources(${folder}_tests)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gmock_main ${arg_LINKS})
  if(NOT MSVC)
    # Test bodies are large and run once: optimising them costs more time than it saves.
    target_compile_options(${folder}_tests PRIVATE -O0)
  endif()
  set_property(GLOBAL APPEND PROPERTY ORTHOLAP_PRECOMPILED ${folder}_tests)
  if(arg_RUNS)
    add_dependencies(${folder}_tests ${arg_RUNS})
  endif()
  gtest_discover_tests(${folder}_tests TEST_PREFIX ${folder}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
