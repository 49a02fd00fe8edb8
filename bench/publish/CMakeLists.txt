if(NOT TARGET larder::curl OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    message(STATUS "Skipping the benchmarks of patches: they need libcurl and Linux")
    return()
endif()

add_executable(measure_update measure_update.cpp)
larder_configure(measure_update)
target_link_libraries(measure_update PRIVATE larder::curl larder::live)

set(tests ${PROJECT_SOURCE_DIR}/tests)
larder_add_bench(patch SOURCES patch_bench.cpp ${tests}/http/mock_server.cpp ${tests}/http/nginx.cpp ${tests}/support/files.cpp
    LINK larder_bench_games larder::live larder::publish)
target_include_directories(patch_bench PRIVATE ${tests})
target_compile_definitions(patch_bench PRIVATE
    MEASURE_UPDATE="$<TARGET_FILE:measure_update>" LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(patch_bench measure_update)
