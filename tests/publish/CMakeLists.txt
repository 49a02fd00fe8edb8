larder_add_test(publish SOURCES fetch_test.cpp frozen_site_test.cpp mix_up_test.cpp patch_size_test.cpp publish_test.cpp studio.cpp
    LINK larder::publish larder::site larder_test_packs)
target_compile_definitions(publish_test PRIVATE SITE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    PACK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/pack/fixtures")
if(TARGET larder::curl AND NOT WIN32)
    target_sources(publish_test PRIVATE nginx_test.cpp ../http/mock_server.cpp ../http/nginx.cpp)
    target_link_libraries(publish_test PRIVATE larder::curl)
    target_compile_definitions(publish_test PRIVATE LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
