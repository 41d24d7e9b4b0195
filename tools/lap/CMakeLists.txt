ortholap_program(ortholap-lap challenge cli course laps logbook charts)
