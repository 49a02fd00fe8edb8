add_library(larder_unity_samples STATIC catalog_writer.cpp samples.cpp writer.cpp)
larder_configure(larder_unity_samples)
larder_skip_optimisation(larder_unity_samples)
target_include_directories(larder_unity_samples PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(larder_unity_samples PUBLIC larder_dep::lzma larder_dep::lz4)

larder_add_test(unity
    SOURCES addressables_test.cpp addresses_test.cpp catalog_test.cpp corpus_test.cpp dependencies_test.cpp
            duplicates_test.cpp formats_test.cpp holdings_test.cpp loaders_test.cpp recognition_test.cpp
            wrapping_test.cpp
    LINK larder::unity larder_unity_samples)
# Every file needs the same heavy headers.
set_target_properties(unity_test PROPERTIES UNITY_BUILD ON)

add_executable(write_unity_samples EXCLUDE_FROM_ALL write_samples.cpp)
larder_configure(write_unity_samples)
target_link_libraries(write_unity_samples PRIVATE larder_unity_samples larder_test_support)
