larder_add_bench(world SOURCES world_bench.cpp LINK larder::scene)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the scene benchmarks" entt)
if(found)
    larder_add_bench(scene SOURCES scene_bench.cpp LINK larder::integrations larder_optional::entt)
    target_include_directories(scene_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
