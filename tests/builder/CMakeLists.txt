larder_add_test(builder SOURCES build_test.cpp interruption_test.cpp mix_up_test.cpp rebuild_test.cpp LINK larder_test_packs)
