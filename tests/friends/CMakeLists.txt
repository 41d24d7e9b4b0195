ortholap_tests(friends LINKS app RUNS ortholap ortholap-lap)
target_sources(friends_tests PRIVATE ../car/key_driver.cpp)
