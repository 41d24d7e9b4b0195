ortholap_library(audio USES sim track geo)
