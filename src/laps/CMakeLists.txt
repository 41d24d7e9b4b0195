ortholap_library(laps USES sim track geo io PRIVATE ZLIB::ZLIB)
