# The demo for a browser, in the folder `site`. LARDER_WEB_LIBRARIES is a prefix where SDL2 is installed, and which
# holds the sources of Dear ImGui in `imgui` and of stb in `stb`.
set(libraries ${LARDER_WEB_LIBRARIES})
list(APPEND CMAKE_FIND_ROOT_PATH ${libraries})
find_package(SDL2 CONFIG REQUIRED)

file(CONFIGURE OUTPUT include/stb_vorbis.h CONTENT "#include <stb_vorbis.c>\n")
add_library(demo_libraries STATIC web/stb.cpp ${libraries}/imgui/imgui.cpp ${libraries}/imgui/imgui_draw.cpp
    ${libraries}/imgui/imgui_tables.cpp ${libraries}/imgui/imgui_widgets.cpp)
set_target_properties(demo_libraries PROPERTIES UNITY_BUILD OFF)
target_compile_options(demo_libraries PRIVATE -w)
target_include_directories(demo_libraries SYSTEM PUBLIC
    ${libraries}/imgui ${libraries}/stb ${CMAKE_CURRENT_BINARY_DIR}/include)

larder_add_pack(larder_demo_pack CONTENT content OUTPUT content.pack PLATFORM web STRICT)

add_executable(larder_demo ${game_sources} web/main.cpp)
larder_configure(larder_demo)
add_dependencies(larder_demo larder_demo_pack)
target_link_libraries(larder_demo PRIVATE larder::larder larder::integrations SDL2::SDL2-static demo_libraries)
target_link_options(larder_demo PRIVATE -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -sENVIRONMENT=web
    "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/content.pack@/content.pack'" "SHELL:--exclude-file */.larder*")
set_target_properties(larder_demo PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY site LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/content.pack/catalog.larder)
configure_file(web/index.html site/index.html COPYONLY)
configure_file(web/page.js site/page.js COPYONLY)
