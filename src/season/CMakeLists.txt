ortholap_library(season USES laps cars course sim track geo io jobs)
ortholap_optimise_lightly(season)
