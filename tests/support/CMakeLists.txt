add_library(test_support STATIC)
ortholap_add_sources(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC io track)
target_compile_definitions(test_support PRIVATE
  ORTHOLAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ORTHOLAP_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
