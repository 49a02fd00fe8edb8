larder_add_example(scrambled_files SOURCES scrambled_files.cpp LINK larder::builder
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/content)
