ortholap_tests(app LINKS app PkgConfig::Geographic)
