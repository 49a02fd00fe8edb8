# A game that wants the pool and nothing else.
cmake_minimum_required(VERSION 3.22)
project(pool_only LANGUAGES CXX)

if(LARDER_URL)
    include(FetchContent)
    set(LARDER_MODULES pool)
    FetchContent_Declare(larder GIT_REPOSITORY ${LARDER_URL} GIT_TAG main)
    FetchContent_MakeAvailable(larder)
else()
    find_package(larder REQUIRED COMPONENTS pool)
endif()

add_executable(pool_only main.cpp)
target_link_libraries(pool_only PRIVATE larder::pool)
