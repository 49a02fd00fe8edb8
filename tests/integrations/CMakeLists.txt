include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)

# One source tests both versions of SDL.
foreach(version 2 3)
    larder_find_optional(found "the SDL${version} integration's test" sdl${version})
    if(found)
        larder_add_test(sdl${version} SOURCES sdl_test.cpp LINK larder::integrations larder_optional::sdl${version})
        target_compile_definitions(sdl${version}_test PRIVATE LARDER_TEST_SDL=${version})
    endif()
endforeach()

larder_find_optional(found "the EnTT integration's test" entt)
if(found)
    larder_add_test(entt SOURCES entt_test.cpp ../scene/heap.cpp LINK larder::integrations larder_optional::entt)
endif()

larder_find_optional(found "the inspector's test" imgui)
if(found)
    larder_add_test(imgui SOURCES imgui_test.cpp LINK larder::integrations larder_optional::imgui)
endif()
