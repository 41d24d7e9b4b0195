ortholap_tests(track LINKS track)
