larder_add_module(content
    SOURCES advice.cpp atlases.cpp backups.cpp base.cpp components.cpp config.cpp config_cost.cpp config_tables.cpp
            connector.cpp content.cpp context.cpp cycles.cpp delivery.cpp digest.cpp examine.cpp file_index.cpp
            file_reader.cpp file_sets.cpp findings.cpp folder_source.cpp folder_view.cpp folder_watcher.cpp
            include_graph.cpp link_tracker.cpp mentions.cpp name_pattern.cpp omissions.cpp owner_sets.cpp
            partial_walk.cpp pattern_set.cpp plan.cpp poll_timer.cpp prefab_check.cpp resolve.cpp rules.cpp scan.cpp
            scanned_source.cpp selection.cpp settler.cpp source_context.cpp source_files.cpp stamp.cpp survey.cpp
            unicode.cpp walk.cpp
            cook/command.cpp cook/depfile.cpp cook/entry.cpp cook/file_finder.cpp cook/folder_cooking.cpp cook/hash.cpp
            cook/inputs.cpp cook/local_cache.cpp cook/outcome.cpp cook/recipes.cpp cook/team_cache.cpp cook/stage.cpp
            cook/staged_edges.cpp cook/staging.cpp cook/table_reader.cpp cook/tracking_context.cpp cook/trail.cpp
            scanners/atlas.cpp scanners/binary_plist.cpp scanners/bmfont.cpp scanners/built_in.cpp scanners/cocos.cpp
            scanners/gdx.cpp scanners/gltf.cpp scanners/json.cpp scanners/ldtk.cpp scanners/markers.cpp
            scanners/named.cpp scanners/paths.cpp scanners/shader.cpp scanners/spine.cpp scanners/tiled.cpp
            scanners/wavefront.cpp
    PUBLIC larder::core
    PRIVATE larder::prefab_format
    LIBRARIES tomlplusplus pugixml json utf8proc xxhash)

# Here and not in core, so that a shipped game has no code that starts a program.
if(WIN32)
    target_sources(larder_content PRIVATE ../core/platform/programs_windows.cpp)
    set_source_files_properties(../core/platform/programs_windows.cpp PROPERTIES
        COMPILE_DEFINITIONS "NOMINMAX=1;WIN32_LEAN_AND_MEAN" SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(larder_content PRIVATE ../core/platform/programs_posix.cpp)
endif()
