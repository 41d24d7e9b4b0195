add_library(fuzz_targets STATIC)
ortholap_add_sources(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC test_support PRIVATE challenge cli course land laps learn logbook season tile_server tiles ZLIB::ZLIB)
if(NOT MSVC)
  # The time goes in the code under test.
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()

target_link_libraries(fuzz_targets PRIVATE map_writer)

if(ORTHOLAP_SANITIZE MATCHES "fuzzer")
  # The app's parsers alone, which spares building the whole game with instruments.
  foreach(source launch/options launch/query settings/bindings settings/settings_format)
    target_sources(fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src/app/${source}.cpp)
  endforeach()
  target_link_libraries(fuzz_targets PRIVATE PkgConfig::Cairo)
else()
  target_link_libraries(fuzz_targets PRIVATE app)
endif()
