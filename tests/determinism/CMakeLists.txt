add_executable(ortholap-golden golden_runs.cpp)
set_target_properties(ortholap-golden PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(ortholap-golden PRIVATE sim)
add_test(NAME determinism.GoldenHashes COMMAND ortholap-golden ${CMAKE_CURRENT_SOURCE_DIR}/golden_hashes.txt)
