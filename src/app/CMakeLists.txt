ortholap_library(app USES audio cars challenge charts cli course draw geo io jobs land laps learn logbook logs platform render season sim tiles track view
  ORDER settings input request play progress menu pages screens learn ladder friends results season roam atlas editor own_laps transfer window launch
  PRIVATE ZLIB::ZLIB)
ortholap_optimise_lightly(app)
