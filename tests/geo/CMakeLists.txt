ortholap_tests(geo LINKS geo PkgConfig::Geographic)
