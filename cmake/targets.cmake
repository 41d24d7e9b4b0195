# One target a folder. Each takes every source file in and below its folder.

# The sources of each subfolder compile as one unit, which makes a clean build and the linter several times faster.
# Names in anonymous namespaces must therefore differ within a subfolder. A *_simd.cpp file stays apart, because
# Highway compiles it once for each instruction set, and an exact_*.cpp file so that its symbols can be checked.
function(ortholap_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  target_sources(${target} PRIVATE ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS sources)
    if(source MATCHES "(_simd|(^|/)(main|exact_[a-z_]+))\\.cpp$")
      set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
      continue()
    endif()
    if(ORTHOLAP_SEPARATE AND "${CMAKE_CURRENT_SOURCE_DIR}/${source}" MATCHES "${ORTHOLAP_SEPARATE}")
      continue()
    endif()
    get_filename_component(subfolder ./${source} DIRECTORY)
    string(MAKE_C_IDENTIFIER "${target}${subfolder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For code that no benchmark feels, such as menus and argument parsing: full optimisation would only slow the build.
function(ortholap_optimise_lightly target)
  if(ORTHOLAP_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  elseif(NOT MSVC)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# ortholap_library(name USES folders... PUBLIC libraries... PRIVATE libraries... [EXACT])
# USES lists every folder whose headers this one may include; the build fails on any other.
# ORDER lists the subfolders, each of which may then include only those before it.
# EXACT marks code that must give the same bits everywhere, and bars libm's inexact functions from its objects.
# In any other library that holds for the sources named exact_*.cpp.
# The library also takes the sources of src/platform/desktop/NAME or src/platform/browser/NAME.
function(ortholap_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXACT" "" "USES;ORDER;PUBLIC;PRIVATE")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS *.cpp *.hpp)
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX OUTPUT_NAME ortholap_${name})
  ortholap_add_sources(${name})
  file(GLOB own_platform CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/platform/${platform}/${name}/*.cpp)
  target_sources(${name} PRIVATE ${own_platform})
  set_source_files_properties(${own_platform} PROPERTIES UNITY_GROUP ${name}_${platform})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC platform ${arg_USES} ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})

  if(NOT arg_EXACT)
    set_property(GLOBAL APPEND PROPERTY ORTHOLAP_PRECOMPILED ${name})
  endif()

  string(JOIN "," allowed ${name} platform ${arg_USES})
  set(check ${PROJECT_SOURCE_DIR}/cmake/check_layers.cmake)
  add_custom_command(OUTPUT layers.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DALLOWED=${allowed} -DEXACT=${arg_EXACT} -P ${check}
    COMMAND ${CMAKE_COMMAND} -E touch layers.checked
    DEPENDS ${files} ${check} COMMENT "Checking the includes of src/${name}" VERBATIM)
  target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/layers.checked)

  if(arg_ORDER)
    string(JOIN "," order ${arg_ORDER})
    set(check ${PROJECT_SOURCE_DIR}/cmake/check_order.cmake)
    add_custom_command(OUTPUT order.checked
      COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DORDER=${order} -P ${check}
      COMMAND ${CMAKE_COMMAND} -E touch order.checked
      DEPENDS ${files} ${check} COMMENT "Checking the order of src/${name}'s subfolders" VERBATIM)
    target_sources(${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/order.checked)
  endif()

  file(GLOB_RECURSE exact_sources exact_*.cpp)
  if((arg_EXACT OR exact_sources) AND NOT MSVC)
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${name}> -DDISCARD=ON
        -DOBJECTS=$<IF:$<BOOL:${arg_EXACT}>,.,^exact_> -P ${PROJECT_SOURCE_DIR}/cmake/check_symbols.cmake)
  endif()
endfunction()

# ortholap_program(name libraries...): an executable from the sources of this folder.
function(ortholap_program name)
  add_executable(${name})
  ortholap_add_sources(${name})
  ortholap_optimise_lightly(${name})
  set_property(GLOBAL APPEND PROPERTY ORTHOLAP_PRECOMPILED ${name})
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()
