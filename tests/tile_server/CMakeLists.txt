add_library(tile_server STATIC)
ortholap_add_sources(tile_server)
target_include_directories(tile_server PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(tile_server PUBLIC geo PRIVATE io PkgConfig::Httplib PkgConfig::Stb Threads::Threads ZLIB::ZLIB)
