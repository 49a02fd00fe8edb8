# Lets the unoptimised tests, examples and fuzz targets share one precompiled copy of the headers that most of them read.
# The lint and debug presets do without it, so a missing include is still found.
larder_require(gtest json)
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(larder_precompiled OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/precompiled.cpp)
get_property(unoptimised GLOBAL PROPERTY LARDER_UNOPTIMISED)
larder_configure(larder_precompiled)
larder_skip_optimisation(larder_precompiled)
target_link_libraries(larder_precompiled PRIVATE larder::larder larder_dep::gtest larder_dep::json)
target_precompile_headers(larder_precompiled PRIVATE
    <larder/larder.hpp> <gtest/gtest.h> <nlohmann/json.hpp> <filesystem> <fstream> <iostream> <random> <thread>)

foreach(target IN LISTS unoptimised)
    get_target_property(type ${target} TYPE)
    get_target_property(options ${target} COMPILE_OPTIONS)
    if(type STREQUAL "SHARED_LIBRARY" OR options MATCHES "-fno-exceptions")
        continue()
    endif()
    target_precompile_headers(${target} REUSE_FROM larder_precompiled)
    # Where a library's flags rule the copy out, g++ reads the headers themselves.
    set_target_properties(${target} PROPERTIES PCH_WARN_INVALID OFF)
    target_include_directories(${target} SYSTEM PRIVATE
        $<TARGET_PROPERTY:larder_dep::gtest,INTERFACE_INCLUDE_DIRECTORIES>
        $<TARGET_PROPERTY:larder_dep::json,INTERFACE_INCLUDE_DIRECTORIES>)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${target} PRIVATE $<TARGET_PROPERTY:larder_core,INTERFACE_COMPILE_DEFINITIONS>)
endforeach()
