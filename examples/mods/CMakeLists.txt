larder_add_example(mods SOURCES mods.cpp LINK larder::assets larder::content ARGS ${CMAKE_CURRENT_SOURCE_DIR})
