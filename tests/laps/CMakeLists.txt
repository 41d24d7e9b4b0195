ortholap_tests(laps LINKS laps charts course pugixml::pugixml PkgConfig::Geographic ZLIB::ZLIB RUNS ortholap-lap)
