larder_add_module(scene
    SOURCES any_world.cpp component.cpp compose.cpp document.cpp draft.cpp loaders.cpp pool_set.cpp
            pool_upkeep.cpp prefab.cpp requests.cpp scene_flow.cpp tickets.cpp
    PUBLIC larder::assets larder::pool
    PUBLIC_LIBRARIES json)
# nlohmann/json is slow to compile, so it is read once.
set_target_properties(larder_scene PROPERTIES UNITY_BUILD ON)
