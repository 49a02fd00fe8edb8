add_library(larder_test_packs STATIC sample.cpp)
larder_configure(larder_test_packs)
larder_skip_optimisation(larder_test_packs)
target_link_libraries(larder_test_packs PUBLIC larder_test_support larder::builder)

larder_add_test(pack SOURCES catalog_test.cpp damage_test.cpp format1_test.cpp opening_test.cpp read_test.cpp
    LINK larder_test_packs)
target_compile_definitions(pack_test PRIVATE PACK_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
