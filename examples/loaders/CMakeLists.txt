include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
set(content ${CMAKE_CURRENT_SOURCE_DIR}/content)

# add_loader_example(NAME PROGRAM SOURCES ... LINK ... ARGS ...): a loader, a program that uses it, and its test.
function(add_loader_example name program)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LINK;ARGS")
    add_library(${name}_loader STATIC ${arg_SOURCES})
    larder_configure(${name}_loader)
    larder_skip_optimisation(${name}_loader)
    target_link_libraries(${name}_loader PUBLIC larder::larder larder::content ${arg_LINK})
    larder_add_example(${program} SOURCES ${program}.cpp LINK ${name}_loader ARGS ${arg_ARGS})
    larder_add_test(${name}_loader SOURCES tests/${name}_test.cpp LINK ${name}_loader larder::builder)
    target_compile_definitions(${name}_loader_test PRIVATE LOADERS_CONTENT="${content}")
endfunction()

larder_find_optional(found "the Tiled loader" sdl2 stb)
if(found)
    larder_require(pugixml)
    add_loader_example(tiled draw_map
        SOURCES tiled.cpp tiled_cells.cpp tiled_draw.cpp ${PROJECT_SOURCE_DIR}/demo/game/decode_image.cpp
        LINK larder_dep::pugixml larder_optional::sdl2 larder_optional::stb
        ARGS ${content} maps/yard.tmx yard.png)
    target_include_directories(tiled_loader PUBLIC ${PROJECT_SOURCE_DIR}/demo/game)
    target_compile_definitions(tiled_loader PUBLIC SDL_MAIN_HANDLED)
endif()

larder_find_optional(found "the glTF loader" tinygltf stb)
if(found)
    add_loader_example(gltf load_models
        SOURCES gltf.cpp LINK larder_optional::tinygltf larder_optional::stb
        ARGS ${content} "models/sail.gltf#canvas")
endif()
