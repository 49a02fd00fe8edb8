# The tool runs during the build.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(game_formats STATIC formats.cpp)
target_link_libraries(game_formats PUBLIC larder::content)

add_executable(game_tool tool.cpp)
target_link_libraries(game_tool PRIVATE game_formats larder::command)
larder_add_pack(cooked_content CONTENT content OUTPUT content.pack STRICT COMMAND game_tool)

foreach(target game_formats game_tool)
    larder_configure(${target})
    larder_skip_optimisation(${target})
endforeach()
larder_add_example(cooking_game SOURCES game.cpp LINK game_formats larder::pack
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/content content.pack)
add_dependencies(cooking_game_example cooked_content)
