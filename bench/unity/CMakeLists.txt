set(samples ${PROJECT_SOURCE_DIR}/tests/unity)
larder_add_bench(unity
    SOURCES generated_build.cpp unity_bench.cpp ${samples}/samples.cpp ${samples}/writer.cpp
    LINK larder::unity larder_dep::lzma larder_dep::lz4)
target_include_directories(unity_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
