# The one reader of .prefab and .scene files, for the game and for the build. It has no public header.
larder_add_module(prefab_format
    SOURCES component_data.cpp document.cpp draft.cpp pool_settings.cpp
    PUBLIC larder::core
    LIBRARIES json)
# nlohmann/json is slow to compile, so it is read once.
set_target_properties(larder_prefab_format PROPERTIES UNITY_BUILD ON)
