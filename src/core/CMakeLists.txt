larder_add_module(core
    SOURCES address.cpp bytes.cpp glob.cpp real_path.cpp source.cpp suggest.cpp text.cpp whole_file.cpp platform/files.cpp
    PUBLIC Threads::Threads)
if(WIN32)
    target_sources(larder_core PRIVATE platform/windows.cpp)
    set_source_files_properties(platform/windows.cpp PROPERTIES
        COMPILE_DEFINITIONS "NOMINMAX=1;WIN32_LEAN_AND_MEAN" SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(larder_core PRIVATE platform/posix.cpp)
endif()
