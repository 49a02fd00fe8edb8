# With Emscripten, these stand in for the other tests. The programs are linked with its default options.
larder_add_pack(web_pack CONTENT ${PROJECT_SOURCE_DIR}/examples/scene/content OUTPUT pack STRICT)
add_custom_target(web_tests)
# With threads, the pages do on purpose what Emscripten warns of: they start one that no pool has made ready, and wait.
if(CMAKE_CXX_FLAGS MATCHES "-pthread")
    add_link_options(-sPTHREAD_POOL_SIZE_STRICT=0 -sASSERTIONS=0)
endif()

function(add_web_program name source)
    add_executable(${name} ${source})
    larder_configure(${name})
    target_link_libraries(${name} PRIVATE ${ARGN})
    target_link_options(${name} PRIVATE "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/pack@/pack'")
    add_dependencies(${name} web_pack)
    add_dependencies(web_tests ${name})
endfunction()

add_web_program(page page.cpp larder::larder larder::scene)
configure_file(index.html index.html COPYONLY)
add_test(NAME node COMMAND page)
set_tests_properties(node PROPERTIES PASS_REGULAR_EXPRESSION "passed")

add_web_program(http_page http_page.cpp larder::browser)
add_web_program(live_page live_page.cpp larder::larder larder::live larder::browser)
add_custom_command(OUTPUT site/stable.head
    COMMAND ${CMAKE_COMMAND} -DLARDER=${LARDER_COMMAND} -P ${CMAKE_CURRENT_SOURCE_DIR}/make_site.cmake
    DEPENDS make_site.cmake VERBATIM)
add_custom_target(web_site DEPENDS site/stable.head)
add_dependencies(live_page web_site)
set_target_properties(live_page PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/site/stable.head)
target_link_options(live_page PRIVATE "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/shipped@/shipped'"
    "SHELL:--preload-file '${CMAKE_CURRENT_BINARY_DIR}/keys/public.txt@/public.txt'")

add_test(NAME chromium COMMAND node ${PROJECT_SOURCE_DIR}/scripts/web/check_page.mjs ${CMAKE_CURRENT_BINARY_DIR}
    page http_page live_page=first live_page=second)
set_tests_properties(node chromium PROPERTIES TIMEOUT 300)

if(CMAKE_BUILD_TYPE STREQUAL "MinSizeRel")
    add_web_program(first_program ../install/game/first_program.cpp larder::larder)
    add_test(NAME first_program COMMAND first_program /pack art/drone.txt)
    set_tests_properties(first_program PROPERTIES PASS_REGULAR_EXPRESSION "^[0-9]+\n$")
    add_test(NAME size COMMAND ${CMAKE_COMMAND} -DWASM=first_program.wasm -P ${CMAKE_CURRENT_SOURCE_DIR}/size.cmake)
endif()
