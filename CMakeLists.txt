cmake_minimum_required(VERSION 3.22)
project(larder VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "Packs, loads and pools a game's content")

option(LARDER_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})
option(LARDER_BENCH "Build the benchmarks" OFF)
option(LARDER_FUZZ "Link the fuzz targets with libFuzzer" OFF)
option(LARDER_WERROR "Treat compiler warnings as errors" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(LarderDependencies)
include(LarderTargets)

larder_add_folders(src core pool assets pack content builder scene unity cli)
larder_add_folders(. integrations)
if(LARDER_TESTS)
    enable_testing()
    add_subdirectory(tests)
    larder_add_folders(. examples fuzz demo)
endif()
if(LARDER_BENCH)
    add_subdirectory(bench)
endif()
