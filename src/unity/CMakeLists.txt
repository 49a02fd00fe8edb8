larder_add_module(unity
    SOURCES addressables.cpp archive.cpp blocks.cpp build.cpp bundle.cpp catalog.cpp catalog_binary.cpp
            catalog_files.cpp catalog_json.cpp classes.cpp contents.cpp dependencies.cpp digest.cpp disk.cpp
            duplicates.cpp equality.cpp extract.cpp field.cpp folder.cpp hierarchy.cpp holdings.cpp json.cpp
            letter_case.cpp loaders.cpp lookup.cpp manifest_finder.cpp manifests.cpp object_graph.cpp origin.cpp
            recognition.cpp serialized_file.cpp source.cpp type_tree.cpp verify.cpp
    PUBLIC larder::assets larder::scene
    LIBRARIES lzma lz4 utf8proc xxhash yaml
    PUBLIC_LIBRARIES json)

# CMake's "unity build" has nothing to do with the engine. These files share heavy headers, and compile several times
# faster as one.
set_target_properties(larder_unity PROPERTIES UNITY_BUILD ON)
