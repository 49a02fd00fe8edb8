# A game outside the tree. It fetches Larder if LARDER_URL is given, and otherwise finds an installed copy.
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

if(LARDER_URL)
    include(FetchContent)
    FetchContent_Declare(larder GIT_REPOSITORY ${LARDER_URL} GIT_TAG main)
    FetchContent_MakeAvailable(larder)
else()
    find_package(larder 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(first_program first_program.cpp)
target_link_libraries(first_program PRIVATE larder::larder)

add_executable(first_program_bare first_program.cpp)
target_compile_options(first_program_bare PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(first_program_bare PRIVATE larder::larder)

if(NOT COMPONENTS)
    add_executable(every_module every_module.cpp)
    target_link_libraries(every_module PRIVATE larder::builder larder::integrations larder::scene larder::unity
        larder::live larder::publish larder::team_cache larder::texture larder::zip)
    larder_add_pack(game_pack CONTENT content OUTPUT pack CODEC lz4 STRICT)
    larder_add_pack(game_built_in CONTENT content EMBED)
endif()
