ortholap_library(track EXACT USES geo)
