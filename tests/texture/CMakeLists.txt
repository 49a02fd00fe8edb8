larder_add_test(texture SOURCES bad_pictures_test.cpp cook_test.cpp ktx2_test.cpp own_stb_test.cpp
    LINK larder::texture larder_dep::stb)
target_compile_definitions(texture_test PRIVATE TEXTURE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
