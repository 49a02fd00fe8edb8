larder_add_test(texture SOURCES bad_pictures_test.cpp cook_test.cpp ktx2_test.cpp own_stb_test.cpp table_test.cpp
    LINK larder::texture larder_test_packs larder_dep::stb)
target_compile_definitions(texture_test PRIVATE TEXTURE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

find_program(LARDER_NODE NAMES node nodejs)
if(LARDER_NODE AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME ktx_parse COMMAND ${LARDER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/ktx_parse_test.mjs)
    set_tests_properties(ktx_parse PROPERTIES TIMEOUT 120 SKIP_RETURN_CODE 77
        ENVIRONMENT LARDER_COMMAND=$<TARGET_FILE:larder_cli>)
endif()
