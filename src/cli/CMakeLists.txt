ortholap_library(cli USES io geo PRIVATE CLI11::CLI11)
ortholap_optimise_lightly(cli)
