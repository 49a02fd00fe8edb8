# The demo for a browser, in the folder `site`. LARDER_WEB_LIBRARIES holds the sources of SDL2, Dear ImGui and stb, in
# `sdl2`, `imgui` and `stb`. A game would use Emscripten's ports, which are downloads.
set(libraries ${LARDER_WEB_LIBRARIES})
enable_language(C)

# SDL has a ready-made configuration for Emscripten, where its own CMake files would take minutes to work one out.
set(sdl_folders . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic haptic/dummy hidapi joystick
    libm loadso/dlopen locale misc power render render/opengles2 render/software sensor sensor/dummy stdlib thread
    thread/generic timer timer/unix video video/dummy video/yuv2rgb */emscripten)
list(TRANSFORM sdl_folders REPLACE ".+" "${libraries}/sdl2/src/\\0/*.c")
file(GLOB sdl_sources ${sdl_folders})
add_library(demo_sdl2 STATIC ${sdl_sources})
target_include_directories(demo_sdl2 SYSTEM PUBLIC ${libraries}/sdl2/include)

file(CONFIGURE OUTPUT include/stb_vorbis.h CONTENT "#include <stb_vorbis.c>\n")
add_library(demo_libraries STATIC web/stb.cpp ${libraries}/imgui/imgui.cpp ${libraries}/imgui/imgui_draw.cpp
    ${libraries}/imgui/imgui_tables.cpp ${libraries}/imgui/imgui_widgets.cpp)
set_target_properties(demo_sdl2 demo_libraries PROPERTIES UNITY_BUILD OFF)
target_compile_options(demo_sdl2 PRIVATE -w -fno-strict-overflow)
target_compile_options(demo_libraries PRIVATE -w)
target_include_directories(demo_libraries SYSTEM PUBLIC
    ${libraries}/imgui ${libraries}/stb ${CMAKE_CURRENT_BINARY_DIR}/include)

larder_add_pack(larder_demo_pack CONTENT content OUTPUT content.pack PLATFORM web STRICT)
# A browser has no folder for a player's zip, so here the mod is built into the program.
larder_add_pack(corsair_mod CONTENT mods/corsair BASE larder_demo_pack STRICT EMBED)

# The page comes without the second level, which it takes from `content`, beside it. The key is for this build alone.
add_custom_command(OUTPUT keys/public.txt COMMAND ${LARDER_COMMAND} keygen -o keys VERBATIM)
add_custom_target(larder_demo_site
    COMMAND ${LARDER_COMMAND} publish content.pack -o site/content --key keys/larder.key
    COMMAND ${LARDER_COMMAND} fetch site/content -o shipped.pack --trust keys/public.txt
    DEPENDS keys/public.txt VERBATIM)
add_dependencies(larder_demo_site larder_demo_pack)

add_executable(larder_demo ${game_sources} web/main.cpp)
larder_configure(larder_demo)
add_dependencies(larder_demo larder_demo_site)
target_link_libraries(larder_demo PRIVATE larder::larder larder::integrations larder::live larder::browser
    corsair_mod demo_sdl2 demo_libraries)
target_link_options(larder_demo PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sENVIRONMENT=web
    "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/shipped.pack@/shipped.pack'"
    "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/keys/public.txt@/public.txt'" "SHELL:--exclude-file */.larder*")
file(GLOB_RECURSE content CONFIGURE_DEPENDS content/*)
set_target_properties(larder_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY site LINK_DEPENDS "${content}")
configure_file(web/index.html site/index.html COPYONLY)
configure_file(web/page.js site/page.js COPYONLY)
