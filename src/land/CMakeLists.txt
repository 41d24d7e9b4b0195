ortholap_library(land USES tiles track geo io jobs
  PRIVATE fmt::fmt PkgConfig::Clipper stb_image PkgConfig::Webp ZLIB::ZLIB)
target_include_directories(land SYSTEM PRIVATE ${Protozero_INCLUDE_DIR})
