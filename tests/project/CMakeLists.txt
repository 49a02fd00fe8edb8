add_library(plugin SHARED plugin.cpp)
larder_configure(plugin)
larder_skip_optimisation(plugin)
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(plugin PRIVATE larder::larder)

larder_add_test(project SOURCES docs_test.cpp layers_test.cpp non_ascii_path_test.cpp portability_test.cpp shared_library_test.cpp
    LINK larder::larder larder::builder plugin)
target_compile_definitions(project_test PRIVATE LARDER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(CMAKE_CROSSCOMPILING_EMULATOR AND LARDER_COMMAND)
    add_test(NAME same_pack COMMAND ${CMAKE_COMMAND}
        -DNATIVE=${LARDER_COMMAND} -DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR} -DCROSS=$<TARGET_FILE:larder::cli>
        -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/same_pack
        -P ${CMAKE_CURRENT_SOURCE_DIR}/same_pack.cmake)
endif()
