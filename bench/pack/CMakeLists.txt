add_library(larder_bench_games STATIC games.cpp)
larder_configure(larder_bench_games)
target_link_libraries(larder_bench_games PUBLIC larder_bench_harness larder::builder)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(have_peers "the pack benchmarks" physfs libzip)
if(have_peers)
    larder_add_bench(pack SOURCES cold_bench.cpp mount_bench.cpp read_bench.cpp
        LINK larder_bench_games larder::assets larder_optional::physfs larder_optional::libzip)
endif()
