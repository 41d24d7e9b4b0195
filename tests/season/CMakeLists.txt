ortholap_tests(season LINKS app)
