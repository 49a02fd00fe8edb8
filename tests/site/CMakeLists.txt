larder_add_test(site SOURCES catalog_test.cpp head_test.cpp patch_test.cpp LINK larder::site larder_test_packs)
target_compile_definitions(site_test PRIVATE PACK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/pack/fixtures")
