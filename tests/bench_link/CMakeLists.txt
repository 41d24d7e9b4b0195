add_executable(ortholap-bench-link EXCLUDE_FROM_ALL main.cpp ../car/key_driver.cpp)
set_target_properties(ortholap-bench-link PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-bench-link PRIVATE challenge test_support)
