ortholap_library(view USES draw sim tiles track geo io PUBLIC PkgConfig::Sdl PRIVATE PkgConfig::Highway)
