add_executable(measure_build measure_build.cpp)
larder_configure(measure_build)
target_link_libraries(measure_build PRIVATE larder::builder larder::texture)

larder_add_bench(builder SOURCES games_bench.cpp growth_bench.cpp scaling.cpp LINK larder_bench_games)
target_compile_definitions(builder_bench PRIVATE MEASURE_BUILD="$<TARGET_FILE:measure_build>")
add_dependencies(builder_bench measure_build)
