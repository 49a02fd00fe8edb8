larder_add_bench(assets SOURCES bookkeeping_bench.cpp LINK larder::assets)
larder_add_bench(frames SOURCES frames_bench.cpp LINK larder::assets)
target_include_directories(frames_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(have_stb "the streaming benchmark" stb)
if(have_stb)
    larder_add_bench(streaming SOURCES streaming_bench.cpp LINK larder_bench_games larder::assets larder_optional::stb)
endif()
