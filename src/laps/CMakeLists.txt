ortholap_library(laps USES sim track geo io PRIVATE pugixml::pugixml ZLIB::ZLIB)
