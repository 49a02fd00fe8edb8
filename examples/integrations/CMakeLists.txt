include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)

larder_find_optional(found "the SDL3 example" sdl3)
# SDL reads PNG by itself from 3.4.
if(found)
    find_package(SDL3 3.4 CONFIG QUIET)
endif()
if(SDL3_FOUND)
    larder_add_example(sdl3 SOURCES sdl3.cpp LINK larder::integrations larder::content larder_optional::sdl3
        ARGS ${PROJECT_SOURCE_DIR}/demo/content)
endif()

larder_find_optional(found "the OpenGL example" egl opengl stb)
if(found)
    larder_add_example(opengl SOURCES opengl.cpp
        LINK larder::assets larder::texture larder_optional::egl larder_optional::opengl larder_optional::stb
        ARGS ${PROJECT_SOURCE_DIR}/demo/content ${CMAKE_CURRENT_SOURCE_DIR}/opengl.toml mips.png)
    # The driver is unloaded with memory still in use.
    set_tests_properties(example.opengl PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT_MODIFICATION ASAN_OPTIONS=string_append::detect_leaks=0)
endif()
