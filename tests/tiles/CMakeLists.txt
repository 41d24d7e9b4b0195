ortholap_tests(tiles LINKS tiles tile_server PkgConfig::Geographic SQLite::SQLite3 RUNS ortholap-prefetch)
