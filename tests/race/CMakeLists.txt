ortholap_tests(race LINKS sim course)
