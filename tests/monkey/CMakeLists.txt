add_executable(ortholap-monkey EXCLUDE_FROM_ALL)
ortholap_add_sources(ortholap-monkey)
set_target_properties(ortholap-monkey PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-monkey PRIVATE test_support tile_server app fmt::fmt)
