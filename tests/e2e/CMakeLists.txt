ortholap_tests(e2e LINKS map_writer tile_server PkgConfig::Geographic PkgConfig::Cairo RUNS programs)
target_compile_definitions(e2e_tests PRIVATE ORTHOLAP_CMAKE="${CMAKE_COMMAND}" ORTHOLAP_BUILD_DIR="${PROJECT_BINARY_DIR}")
