# A game that packs with a tool of its own, made from an installed Larder.
cmake_minimum_required(VERSION 3.22)
project(own_tool LANGUAGES CXX)
find_package(larder 0.1 REQUIRED)

add_executable(tool tool.cpp)
target_link_libraries(tool PRIVATE larder::command)
larder_add_pack(game_pack CONTENT content OUTPUT pack COMMAND tool PLATFORM console ALLOW_RUN COOK_CACHE cache STRICT)
