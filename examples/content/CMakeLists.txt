larder_add_example(custom_scanner SOURCES custom_scanner.cpp LINK larder::builder larder::content larder::pack
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/dialogue dialogue.pack)
