# A game that has its own targets for the libraries, which Larder must use and not duplicate.
cmake_minimum_required(VERSION 3.22)
project(own_libraries LANGUAGES CXX)

add_library(libzstd_static INTERFACE)
add_library(lz4_static INTERFACE)
add_library(xxHash::xxhash INTERFACE IMPORTED)

set(LARDER_MODULES larder)
add_subdirectory(${LARDER_CHECKOUT} larder)

set(libraries zstd lz4 xxhash)
set(own_targets libzstd_static lz4_static xxHash::xxhash)
foreach(library own IN ZIP_LISTS libraries own_targets)
    get_target_property(used larder_dep::${library} INTERFACE_LINK_LIBRARIES)
    if(NOT used STREQUAL own)
        message(FATAL_ERROR "Larder uses ${used} in place of the game's ${own}")
    endif()
endforeach()
foreach(target core_test larder_demo pool_bench larder_content)
    if(TARGET ${target})
        message(FATAL_ERROR "Larder added ${target} to the game's build")
    endif()
endforeach()
