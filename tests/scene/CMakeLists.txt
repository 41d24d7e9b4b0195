ortholap_tests(scene LINKS view)
