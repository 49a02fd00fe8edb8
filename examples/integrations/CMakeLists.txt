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
