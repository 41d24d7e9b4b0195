add_executable(ortholap-bench-editor EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(ortholap-bench-editor PRIVATE desk_rig map_writer fmt::fmt)
set_target_properties(ortholap-bench-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
