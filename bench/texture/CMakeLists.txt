include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(have_peers "the texture benchmarks" physfs stb)
if(have_peers)
    larder_add_bench(texture SOURCES cook_bench.cpp level_bench.cpp load_bench.cpp
        LINK larder_bench_games larder::assets larder::texture larder_optional::physfs larder_optional::stb)
    target_compile_definitions(texture_bench PRIVATE MEASURE_BUILD="$<TARGET_FILE:measure_build>")
    add_dependencies(texture_bench measure_build)
endif()
