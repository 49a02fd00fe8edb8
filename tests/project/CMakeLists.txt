add_library(plugin SHARED plugin.cpp)
larder_configure(plugin)
larder_skip_optimisation(plugin)
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(plugin PRIVATE larder::larder)

larder_add_test(project SOURCES docs_test.cpp layers_test.cpp no_threads_test.cpp non_ascii_path_test.cpp
    portability_test.cpp shared_library_test.cpp
    LINK larder::larder larder_test_packs plugin)
target_compile_definitions(project_test PRIVATE LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Runs NAME.cmake on this machine's command and the cross-compiled one.
function(add_cross_test name)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND}
        -DNATIVE=${LARDER_COMMAND} -DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR} -DCROSS=$<TARGET_FILE:larder::cli>
        -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/${name}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake)
endfunction()

if(CMAKE_CROSSCOMPILING_EMULATOR AND LARDER_COMMAND)
    add_cross_test(same_pack)
    if(NOT WIN32)
        add_cross_test(large_pack)
    endif()
endif()
