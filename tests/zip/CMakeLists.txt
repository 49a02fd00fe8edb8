add_library(larder_test_zips STATIC zip_writer.cpp)
larder_configure(larder_test_zips)
larder_skip_optimisation(larder_test_zips)
target_link_libraries(larder_test_zips PUBLIC larder::zip larder_test_support larder_dep::zlib)

larder_add_test(zip SOURCES bad_entries_test.cpp formats_test.cpp names_test.cpp streams_test.cpp tools_test.cpp
    LINK larder_test_zips)
target_compile_definitions(zip_test PRIVATE ZIP_SEEDS_FOLDER="${PROJECT_SOURCE_DIR}/fuzz/seeds/zip")
larder_add_test(zip_scanning SOURCES scanning_test.cpp LINK larder_test_zips larder::assets larder::content)
