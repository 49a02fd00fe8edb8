larder_add_module(publish
    SOURCES anchors.cpp base_choice.cpp bundle_copy.cpp changes.cpp fetch.cpp folder_kinds.cpp key_files.cpp
            patch_check.cpp patch_maker.cpp publish.cpp sealed_file.cpp site_folder.cpp site_reader.cpp verify_site.cpp
    PUBLIC larder::core
    PRIVATE larder::site)

if(WIN32)
    set(system_source ../core/platform/private_file_windows.cpp)
    set_source_files_properties(${system_source} PROPERTIES
        COMPILE_DEFINITIONS "NOMINMAX=1;WIN32_LEAN_AND_MEAN" SKIP_UNITY_BUILD_INCLUSION ON)
else()
    set(system_source ../core/platform/private_file_posix.cpp)
endif()
target_sources(larder_publish PRIVATE ${system_source})
