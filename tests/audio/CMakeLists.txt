ortholap_tests(audio LINKS audio)
