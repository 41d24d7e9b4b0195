ortholap_tests(course LINKS course PkgConfig::Geographic RUNS ortholap-course)
