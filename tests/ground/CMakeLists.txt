ortholap_tests(ground LINKS view tile_server PkgConfig::Geographic PkgConfig::Highway)
