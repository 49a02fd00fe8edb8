larder_add_test(scene
    SOURCES
        ../assets/fake_source.cpp content_test.cpp format_test.cpp heap.cpp mistakes_test.cpp pool_size_test.cpp
        random_test.cpp scenes_test.cpp spawn_test.cpp steps_test.cpp
    LINK larder::scene larder::builder)
target_compile_definitions(scene_test PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
set_target_properties(scene_test PROPERTIES UNITY_BUILD ON)
