larder_add_test(live
    SOURCES fake_host.cpp memory_disk.cpp on_demand_test.cpp player.cpp scenarios_test.cpp simulation_test.cpp
            update_test.cpp ../publish/studio.cpp
    LINK larder::assets larder::live larder::publish larder::site larder_test_packs)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the test of updates in PhysicsFS" physfs)
if(found)
    target_sources(live_test PRIVATE physfs_test.cpp)
    target_link_libraries(live_test PRIVATE larder_optional::physfs)
endif()
