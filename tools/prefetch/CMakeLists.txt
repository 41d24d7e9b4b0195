ortholap_program(ortholap-prefetch cli course tiles)
