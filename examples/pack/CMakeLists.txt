larder_add_example(scrambled_files SOURCES scrambled_files.cpp LINK larder::builder
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/content)

if(LARDER_COMMAND OR NOT CMAKE_CROSSCOMPILING)
    larder_add_pack(built_in_game CONTENT content CODEC none STRICT EMBED)
    # Embedded as it is for MSVC, so that both ways are run.
    set(LARDER_EMBED_AS_ARRAY ON)
    larder_add_pack(built_in_mod CONTENT mod BASE built_in_game STRICT EMBED)
    larder_add_example(embedded SOURCES embedded.cpp LINK larder::larder built_in_game built_in_mod)
endif()
