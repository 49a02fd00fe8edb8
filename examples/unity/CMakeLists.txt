larder_add_example(unity_spawn SOURCES unity_spawn.cpp LINK larder::unity
    ARGS ${PROJECT_SOURCE_DIR}/tests/unity/fixtures/sample "ship#ship")
set_tests_properties(example.unity_spawn PROPERTIES PASS_REGULAR_EXPRESSION
    "Open bundles: art paint ship[\r\n]+Spawned and recycled 1000 [^\n]*\nOpen bundles: none")

if(EXISTS "$ENV{LARDER_CORPUS}/unity/autoya-5.6-ios")
    add_test(NAME example.unity_spawn_real
        COMMAND unity_spawn_example "$ENV{LARDER_CORPUS}/unity/autoya-5.6-ios" "nestedprefab#nestedprefab")
    set_tests_properties(example.unity_spawn_real PROPERTIES PASS_REGULAR_EXPRESSION
        "Open bundles: nestedprefab texturename texturename1[\r\n]+Spawned and recycled 1000 [^\n]*\nOpen bundles: none")
endif()

larder_add_example(unity_addressables SOURCES unity_addressables.cpp LINK larder::unity
    ARGS ${PROJECT_SOURCE_DIR}/tests/unity/fixtures/addressables)
set_tests_properties(example.unity_addressables PROPERTIES PASS_REGULAR_EXPRESSION "Player is Ship, one of 2 actors")
