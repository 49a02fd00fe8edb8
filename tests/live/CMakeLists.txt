larder_add_test(live
    SOURCES chunk_table_test.cpp fake_host.cpp memory_disk.cpp on_demand_test.cpp player.cpp real_folder_test.cpp
            scenarios_test.cpp simulation_test.cpp store_test.cpp update_test.cpp ../publish/studio.cpp
    LINK larder::assets larder::live larder::publish larder::site larder_test_packs)
target_compile_definitions(live_test PRIVATE
    LIVE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures" LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The servers are written for POSIX. tests/http says so if they have to be skipped.
if(TARGET larder::curl AND NOT WIN32)
    target_sources(live_test PRIVATE servers_test.cpp ../http/mock_server.cpp ../http/nginx.cpp)
    target_link_libraries(live_test PRIVATE larder::curl)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the test of updates in PhysicsFS" physfs)
if(found)
    target_sources(live_test PRIVATE physfs_test.cpp)
    target_link_libraries(live_test PRIVATE larder_optional::physfs)
endif()
