larder_add_bench(world SOURCES world_bench.cpp LINK larder::scene)

# Builds, in place of NAME_bench, a program that says which cases were skipped and why.
function(larder_skip_bench name reason)
    larder_add_bench(${name} SOURCES skipped.cpp)
    list(JOIN ARGN "\",\"" cases)
    target_compile_definitions(${name}_bench PRIVATE "SKIPPED_CASES=\"${cases}\"" "SKIPPED_BECAUSE=\"${reason}\"")
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the scene benchmarks" entt)
if(found)
    larder_add_bench(scene SOURCES scene_bench.cpp LINK larder::integrations larder_optional::entt)
    target_include_directories(scene_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
else()
    larder_skip_bench(scene "EnTT was not found. Install it, or set EnTT_ROOT" scene/spawn scene/switch)
endif()

if(TARGET larder_demo)
    larder_add_bench(demo SOURCES demo_bench.cpp)
    add_dependencies(demo_bench larder_demo)
    target_compile_definitions(demo_bench PRIVATE
        "DEMO_PROGRAM=\"$<TARGET_FILE:larder_demo>\"" "DEMO_FOLDER=\"$<TARGET_FILE_DIR:larder_demo>\"")
else()
    larder_skip_bench(demo "the demo is not built. It needs LARDER_TESTS, SDL2, Dear ImGui and stb" demo/loading)
endif()
