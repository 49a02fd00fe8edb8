# The servers that these tests start are written for POSIX.
if(NOT TARGET larder::curl OR WIN32)
    if("$ENV{LARDER_SKIP_NOTHING}" AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
        message(FATAL_ERROR "LARDER_SKIP_NOTHING is set, and the HTTP tests lack libcurl")
    endif()
    message(STATUS "Skipping the HTTP tests: they need libcurl and POSIX")
    return()
endif()

larder_add_test(http
    SOURCES curl_test.cpp mock_server.cpp nginx.cpp shared_build_test.cpp team_cache_test.cpp ../cli/run_command.cpp
    LINK larder::command larder::curl larder::team_cache larder_test_packs larder_dep::fmt larder_dep::json)
target_compile_definitions(http_test PRIVATE LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
