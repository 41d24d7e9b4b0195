ortholap_tests(app LINKS app desk_rig map_writer PkgConfig::Geographic)
target_compile_definitions(app_tests PRIVATE ORTHOLAP_CMAKE="${CMAKE_COMMAND}")
