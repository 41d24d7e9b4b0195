ortholap_tests(streets LINKS course map_writer RUNS ortholap-course)
target_sources(streets_tests PRIVATE ../race/race_audit.cpp)
