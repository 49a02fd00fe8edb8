# These files check what a header brings in, so each is compiled alone and with no precompiled header.
add_library(scene_includes OBJECT includes/by_default.cpp includes/declarations.cpp includes/without_json.cpp)
larder_configure(scene_includes)
target_compile_options(scene_includes PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
target_link_libraries(scene_includes PRIVATE larder::scene)
set_target_properties(scene_includes PROPERTIES UNITY_BUILD OFF)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the check of entt.hpp without JSON" entt)
if(found)
    target_link_libraries(scene_includes PRIVATE larder_optional::entt)
    target_compile_definitions(scene_includes PRIVATE LARDER_TEST_ENTT)
endif()

larder_add_test(scene
    SOURCES
        ../assets/fake_source.cpp content_test.cpp format_test.cpp heap.cpp includes_test.cpp mistakes_test.cpp
        pool_size_test.cpp random_test.cpp scenes_test.cpp spawn_test.cpp steps_test.cpp
    LINK scene_includes larder::scene larder::builder)
target_compile_definitions(scene_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set_target_properties(scene_test PROPERTIES UNITY_BUILD ON)
