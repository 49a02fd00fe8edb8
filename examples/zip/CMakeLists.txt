include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)

set(mod ${CMAKE_CURRENT_BINARY_DIR}/mod.zip)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${mod} --format=zip art maps
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/mod COMMAND_ERROR_IS_FATAL ANY)

larder_add_example(zipped_mod SOURCES zipped_mod.cpp LINK larder::assets larder::content larder::zip ARGS ${mod})

larder_find_optional(found "the PhysicsFS example" physfs)
if(found)
    larder_add_example(physfs_game SOURCES physfs_game.cpp LINK larder::zip larder_optional::physfs ARGS ${mod})
    larder_forbid_exceptions(physfs_game_example)
endif()
