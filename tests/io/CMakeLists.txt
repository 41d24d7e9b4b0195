ortholap_tests(io LINKS io cli)
