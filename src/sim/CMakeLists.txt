ortholap_library(sim EXACT USES track geo)
