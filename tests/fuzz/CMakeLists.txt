add_subdirectory(targets)

# Only tools/fuzz.sh configures such a build.
if(ORTHOLAP_SANITIZE MATCHES "fuzzer")
  add_executable(ortholap-fuzz EXCLUDE_FROM_ALL main.cpp)
  set_target_properties(ortholap-fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(ortholap-fuzz PRIVATE fuzz_targets)
  target_link_options(ortholap-fuzz PRIVATE -fsanitize=fuzzer)
endif()
