larder_add_test(live
    SOURCES fake_host.cpp memory_disk.cpp on_demand_test.cpp player.cpp scenarios_test.cpp simulation_test.cpp
            update_test.cpp ../publish/studio.cpp
    LINK larder::assets larder::live larder::publish larder::site larder_test_packs)
