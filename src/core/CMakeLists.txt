larder_add_module(core
    SOURCES address.cpp bytes.cpp glob.cpp mapped_file.cpp real_path.cpp source.cpp suggest.cpp text.cpp workers.cpp
        whole_file.cpp platform/files.cpp
    PUBLIC Threads::Threads)

include(${PROJECT_SOURCE_DIR}/cmake/LarderStopToken.cmake)
larder_check_stop_token()
if(LARDER_STD_STOP_TOKEN)
    target_compile_definitions(larder_core PUBLIC LARDER_STD_STOP_TOKEN=1)
else()
    target_compile_definitions(larder_core PUBLIC LARDER_STD_STOP_TOKEN=0)
endif()

# The files that read the system's headers.
set(system_sources platform/thread.cpp)
if(WIN32)
    list(APPEND system_sources platform/notifier_windows.cpp platform/windows.cpp)
    set_source_files_properties(${system_sources} PROPERTIES
        COMPILE_DEFINITIONS "NOMINMAX=1;WIN32_LEAN_AND_MEAN" SKIP_UNITY_BUILD_INCLUSION ON)
else()
    list(APPEND system_sources platform/notifier_posix.cpp platform/posix.cpp)
    target_compile_definitions(larder_core PRIVATE _FILE_OFFSET_BITS=64)
endif()
target_sources(larder_core PRIVATE ${system_sources})
