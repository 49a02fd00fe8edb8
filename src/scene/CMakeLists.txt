larder_add_module(scene
    SOURCES any_world.cpp component.cpp compose.cpp loaders.cpp pool_directory.cpp
            pool_size.cpp prefab.cpp prefab_entry.cpp prefab_table.cpp request_state.cpp requests.cpp scene_flow.cpp
            scene_plan.cpp scene_run.cpp
    PUBLIC larder::assets larder::pool
    PRIVATE larder::prefab_format
    PUBLIC_LIBRARIES json)
# nlohmann/json is slow to compile, so it is read once.
set_target_properties(larder_scene PROPERTIES UNITY_BUILD ON)
