add_executable(ortholap-bench-streets EXCLUDE_FROM_ALL main.cpp ../streets/real_routes.cpp ../race/race_audit.cpp)
set_target_properties(ortholap-bench-streets PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-bench-streets PRIVATE test_support map_writer course cli fmt::fmt)
add_dependencies(ortholap-bench-streets ortholap-course)
