add_executable(ortholap-bench-laps EXCLUDE_FROM_ALL bench_laps.cpp)
set_target_properties(ortholap-bench-laps PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-bench-laps PRIVATE laps charts course test_support ZLIB::ZLIB)
