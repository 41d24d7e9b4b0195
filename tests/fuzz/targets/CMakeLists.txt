add_library(fuzz_targets STATIC)
ortholap_add_sources(fuzz_targets)
target_link_libraries(fuzz_targets PUBLIC test_support PRIVATE app challenge cli course land laps learn logbook map_writer season tile_server tiles ZLIB::ZLIB)
if(NOT MSVC)
  # The time goes in the code under test.
  target_compile_options(fuzz_targets PRIVATE -O0)
endif()
