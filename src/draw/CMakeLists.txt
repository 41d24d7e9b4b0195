ortholap_library(draw USES io PUBLIC PkgConfig::Cairo PRIVATE PkgConfig::Pango)
