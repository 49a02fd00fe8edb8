larder_add_module(inspect
    SOURCES chains.cpp content_input.cpp difference.cpp duplicates.cpp explain.cpp input.cpp inventory.cpp
            open_input.cpp pack_input.cpp reading.cpp verify.cpp
            unity_advice.cpp unity_input.cpp zip_files.cpp
    PUBLIC larder::content
    PRIVATE larder::pack larder::unity larder::zip
    LIBRARIES xxhash)
