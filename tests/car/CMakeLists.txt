ortholap_tests(car LINKS course laps RUNS ortholap-lap ortholap-calibrate)
