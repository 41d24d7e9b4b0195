ortholap_tests(tiles LINKS tiles tile_server)
