larder_add_module(content
    SOURCES config.cpp content.cpp context.cpp cycles.cpp digest.cpp examine.cpp file_index.cpp findings.cpp folder_source.cpp
            folder_view.cpp folder_watcher.cpp link_tracker.cpp partial_walk.cpp
            name_pattern.cpp plan.cpp resolve.cpp scan.cpp settler.cpp survey.cpp unicode.cpp walk.cpp
            scanners/atlas.cpp scanners/bmfont.cpp scanners/built_in.cpp scanners/gltf.cpp scanners/json.cpp
            scanners/ldtk.cpp scanners/markers.cpp scanners/shader.cpp scanners/tiled.cpp scanners/wavefront.cpp
            pattern_set.cpp
    PUBLIC larder::core
    LIBRARIES tomlplusplus pugixml json utf8proc)
