ortholap_tests(hardening LINKS fuzz_targets tile_server pugixml::pugixml RUNS programs)
if(ORTHOLAP_SANITIZE)
  target_compile_definitions(hardening_tests PRIVATE ORTHOLAP_SANITIZED)
endif()
