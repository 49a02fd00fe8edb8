larder_add_module(content
    SOURCES config.cpp content.cpp context.cpp cycles.cpp digest.cpp examine.cpp file_index.cpp findings.cpp folder_source.cpp
            folder_view.cpp folder_watcher.cpp link_tracker.cpp partial_walk.cpp
            name_pattern.cpp plan.cpp resolve.cpp scan.cpp settler.cpp survey.cpp unicode.cpp walk.cpp
            scanners/atlas.cpp scanners/bmfont.cpp scanners/built_in.cpp scanners/gltf.cpp scanners/json.cpp
            scanners/ldtk.cpp scanners/markers.cpp scanners/shader.cpp scanners/tiled.cpp scanners/wavefront.cpp
            advice.cpp atlases.cpp backups.cpp components.cpp connector.cpp include_graph.cpp mentions.cpp omissions.cpp
            owner_sets.cpp pattern_set.cpp rules.cpp selection.cpp
            scanners/cocos.cpp scanners/gdx.cpp scanners/named.cpp scanners/paths.cpp scanners/spine.cpp
    PUBLIC larder::core
    LIBRARIES tomlplusplus pugixml json utf8proc)
