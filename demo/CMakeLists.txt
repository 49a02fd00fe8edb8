set(game_sources
    game/actor.cpp game/audio.cpp game/autopilot.cpp game/battle.cpp game/decode_image.cpp game/game.cpp game/music.cpp
    game/overlay.cpp game/painter.cpp game/play.cpp game/screen.cpp game/self_play.cpp game/updater.cpp
    game/variant_tour.cpp game/view.cpp game/words.cpp)
# The game reads only numbers and strings from its prefabs, so no file need compile nlohmann/json.
add_compile_definitions(LARDER_NO_JSON_HEADER)
if(EMSCRIPTEN)
    include(web/web.cmake)
    return()
endif()

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the demo" sdl2 imgui stb)
if(NOT found)
    return()
endif()

add_executable(larder_demo ${game_sources} game/main.cpp)
larder_configure(larder_demo)
target_link_libraries(larder_demo PRIVATE larder::larder larder::scene larder::integrations larder::live
    larder::zip larder::content  # for the mod
    larder::texture  # only for --loose
    larder_optional::sdl2 larder_optional::imgui larder_optional::stb)
target_compile_definitions(larder_demo PRIVATE SDL_MAIN_HANDLED DEMO_CONTENT="${CMAKE_CURRENT_SOURCE_DIR}/content")

# A game would write larder_add_pack(game_pack CONTENT content OUTPUT content.pack PLATFORM desktop STRICT).
add_executable(larder_demo_packer pack/main.cpp)
larder_configure(larder_demo_packer)
target_link_libraries(larder_demo_packer PRIVATE larder::builder larder::texture)
add_custom_target(larder_demo_pack ALL
    COMMAND larder_demo_packer ${CMAKE_CURRENT_SOURCE_DIR}/content content.pack cooked VERBATIM)

# The mod is zipped as a player would zip it, with no build.
file(GLOB_RECURSE mod_files CONFIGURE_DEPENDS mods/corsair/*)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/corsair.zip
    COMMAND ${CMAKE_COMMAND} -E tar cf ${CMAKE_CURRENT_BINARY_DIR}/corsair.zip --format=zip ${mod_files}
    DEPENDS ${mod_files} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/mods/corsair VERBATIM)
add_custom_target(larder_demo_mod DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/corsair.zip)
add_dependencies(larder_demo larder_demo_pack larder_demo_mod)

# The demo fails unless it wins both levels, hears its music, switches its language and its mod on and off, and ends
# with nothing resident.
add_test(NAME demo.pack COMMAND larder_demo --headless --rate 15 --screenshots pack-screenshots)
add_test(NAME demo.loose COMMAND larder_demo --headless --rate 15 --screenshots loose-screenshots --loose)
add_test(NAME demo.update COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/update.sh $<TARGET_FILE:larder_cli>
    $<TARGET_FILE:larder_demo> ${CMAKE_CURRENT_BINARY_DIR} --headless --rate 15 --screenshots screenshots)
set_tests_properties(demo.pack demo.loose demo.update PROPERTIES TIMEOUT 300)
add_test(NAME demo.cooked COMMAND larder_cli ls content.pack --json)
set_tests_properties(demo.cooked PROPERTIES PASS_REGULAR_EXPRESSION ktx2)

option(LARDER_DEMO_GENERATOR "Build the program that makes the demo's pictures and sounds" OFF)
if(LARDER_DEMO_GENERATOR)
    larder_find_optional(found "the demo's generator" libpng vorbisenc vorbis ogg)
    if(found)
        add_executable(larder_demo_generator
            generate/canvas.cpp generate/effects.cpp generate/lettering.cpp generate/main.cpp generate/music.cpp
            generate/ships.cpp generate/skies.cpp generate/sounds.cpp generate/tape.cpp)
        larder_configure(larder_demo_generator)
        target_link_libraries(larder_demo_generator PRIVATE larder_optional::stb larder_optional::libpng
            larder_optional::vorbisenc larder_optional::vorbis larder_optional::ogg)
    endif()
endif()
