larder_add_test(assets
    SOURCES
        callbacks_test.cpp executor_test.cpp fake_source.cpp groups_test.cpp inspection_test.cpp loaders_test.cpp
        memory_test.cpp mounts_test.cpp needs_test.cpp real_sources_test.cpp reload_test.cpp requests_test.cpp rig.cpp
        shutdown_test.cpp simulation_test.cpp
    LINK larder::assets larder::builder larder_dep::json)
set_target_properties(assets_test PROPERTIES UNITY_BUILD ON)

larder_add_test(assets_invariants
    SOURCES
        bounded_steps_test.cpp convergence_test.cpp fake_source.cpp hash_table_test.cpp live_simulation_test.cpp
        read_ahead_test.cpp reentry_test.cpp rig.cpp simulated_content.cpp waiting_test.cpp
    LINK larder::assets larder::content)
set_target_properties(assets_invariants_test PROPERTIES UNITY_BUILD ON)
if(CMAKE_CROSSCOMPILING_EMULATOR)
    target_compile_definitions(assets_invariants_test PRIVATE EMULATED)
endif()

larder_add_test(mods
    SOURCES fake_source.cpp many_mounts_test.cpp mount_options_test.cpp parts_test.cpp reload_changed_test.cpp
        removals_test.cpp rig.cpp
    LINK larder::assets)
set_target_properties(mods_test PROPERTIES UNITY_BUILD ON)

# The long chain shows that nothing recurses. A sanitizer adds nothing to that but a minute.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    set_tests_properties(assets PROPERTIES ENVIRONMENT "GTEST_FILTER=-*LongChains*")
endif()

if(UNIX)
    add_test(NAME assets.few_descriptors COMMAND sh -c "ulimit -n 256 && exec \"$0\" \"$@\""
        ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:assets_test> --gtest_filter=*FewDescriptors*)
endif()
