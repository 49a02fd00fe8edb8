if(NOT TARGET larder::curl OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "Skipping the benchmarks of downloads: they need libcurl and Linux")
    return()
endif()

set(tests ${PROJECT_SOURCE_DIR}/tests)
larder_add_bench(live
    SOURCES live_bench.cpp ${tests}/http/mock_server.cpp ${tests}/http/nginx.cpp ${tests}/support/files.cpp
    LINK larder_bench_games larder::assets larder::curl larder::live larder::publish)
target_include_directories(live_bench PRIVATE ${tests})
target_compile_definitions(live_bench PRIVATE LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
