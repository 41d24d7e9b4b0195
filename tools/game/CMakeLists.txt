ortholap_program(ortholap app)
