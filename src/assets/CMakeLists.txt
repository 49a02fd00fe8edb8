larder_add_module(assets
    SOURCES
        admission.cpp assets.cpp callbacks.cpp contexts.cpp handle.cpp home.cpp inspection.cpp lifetime.cpp links.cpp
        loading.cpp mount.cpp mounting.cpp need_list.cpp notices.cpp plain_reads.cpp progress.cpp reloading.cpp requests.cpp
        scheduler.cpp setup.cpp shutdown.cpp survey.cpp trace.cpp update.cpp work.cpp
    PUBLIC larder::core)
# As one file it compiles several times faster, and its many small steps inline into each other.
set_target_properties(larder_assets PROPERTIES UNITY_BUILD ON)
