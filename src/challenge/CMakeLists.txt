ortholap_library(challenge USES cars course laps sim track geo io PRIVATE ZLIB::ZLIB)
ortholap_optimise_lightly(challenge)
