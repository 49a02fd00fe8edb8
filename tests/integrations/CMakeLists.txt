include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)

# One source tests both versions of SDL.
foreach(version 2 3)
    larder_find_optional(found "the SDL${version} integration's test" sdl${version})
    if(found)
        larder_add_test(sdl${version} SOURCES sdl_test.cpp
            LINK larder::integrations larder::texture larder_optional::sdl${version})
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

larder_find_optional(found "the OpenGL loader's test" egl opengl)
if(found)
    larder_add_test(opengl SOURCES opengl_test.cpp
        LINK larder::assets larder::texture larder_optional::egl larder_optional::opengl)
    # The driver is unloaded with memory still in use.
    set_tests_properties(opengl PROPERTIES ENVIRONMENT_MODIFICATION ASAN_OPTIONS=string_append::detect_leaks=0)
endif()
