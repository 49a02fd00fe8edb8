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
    larder_add_test(imgui SOURCES imgui_test.cpp
        LINK larder::integrations larder::live larder::publish larder::builder larder_optional::imgui)
endif()

larder_find_optional(found "the OpenGL loader's test" egl opengl)
if(found)
    larder_add_test(opengl SOURCES opengl_test.cpp
        LINK larder::assets larder::texture larder_optional::egl larder_optional::opengl)
    # The driver is unloaded with memory still in use.
    set_tests_properties(opengl PROPERTIES ENVIRONMENT_MODIFICATION ASAN_OPTIONS=string_append::detect_leaks=0)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    larder_add_test(android SOURCES android_test.cpp stand_ins/apk.cpp LINK larder_test_packs)
    target_include_directories(android_test PRIVATE stand_ins)
endif()

# The example has no `main`. It is linked with the NDK, and elsewhere only compiled against the stand-in.
set(android_example ${PROJECT_SOURCE_DIR}/examples/integrations/android.cpp)
if(ANDROID)
    add_library(android_example SHARED ${android_example})
    larder_configure(android_example)
    target_link_libraries(android_example PRIVATE larder::larder android)
elseif(TARGET android_test)
    target_sources(android_test PRIVATE ${android_example})
    target_link_libraries(android_test PRIVATE larder::larder)
endif()

larder_find_optional(found "the PhysicsFS bridge's test" physfs)
if(found)
    larder_add_test(physfs SOURCES physfs_test.cpp LINK larder_test_zips larder_optional::physfs)
    add_dependencies(threaded_tests physfs_test)
    set_tests_properties(physfs PROPERTIES LABELS threaded)

    # For ./dev test supertux.
    add_library(physfs_preload MODULE EXCLUDE_FROM_ALL ../supertux/preload.cpp)
    larder_configure(physfs_preload)
    target_link_libraries(physfs_preload PRIVATE larder::pack larder_optional::physfs ${CMAKE_DL_LIBS})
endif()
