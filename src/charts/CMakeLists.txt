ortholap_library(charts USES draw laps sim track geo io)
ortholap_optimise_lightly(charts)
