ortholap_library(app USES audio charts cli course draw geo io laps sim tiles track view)
ortholap_optimise_lightly(app)
