ortholap_library(app USES audio cars charts cli course draw geo io jobs land laps learn logbook logs platform render season sim tiles track view
  ORDER settings input request play progress menu pages screens learn ladder results season roam own_laps transfer window launch
  PRIVATE ZLIB::ZLIB)
ortholap_optimise_lightly(app)
