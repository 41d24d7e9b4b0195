ortholap_library(tiles USES geo io PRIVATE CURL::libcurl PkgConfig::Stb SQLite::SQLite3)
