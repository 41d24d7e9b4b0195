ortholap_library(geo PRIVATE PkgConfig::Proj fmt::fmt)
