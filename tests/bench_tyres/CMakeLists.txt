add_executable(ortholap-bench-tyres EXCLUDE_FROM_ALL main.cpp ../race/test_laps.cpp)
set_target_properties(ortholap-bench-tyres PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-bench-tyres PRIVATE test_support cars course cli fmt::fmt)
