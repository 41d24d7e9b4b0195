ortholap_program(ortholap-lap cli course laps charts)
