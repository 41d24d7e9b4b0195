add_executable(ortholap-bench-race EXCLUDE_FROM_ALL main.cpp ../race/race_audit.cpp ../race/made_up_races.cpp)
set_target_properties(ortholap-bench-race PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-bench-race PRIVATE test_support cars course cli fmt::fmt)
