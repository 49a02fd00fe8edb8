add_executable(updating_game_example updating_game.cpp)
larder_configure(updating_game_example)
larder_skip_optimisation(updating_game_example)
larder_forbid_exceptions(updating_game_example)
target_link_libraries(updating_game_example PRIVATE larder::assets larder::live)
if(TARGET larder::curl)
    target_link_libraries(updating_game_example PRIVATE larder::curl)
    target_compile_definitions(updating_game_example PRIVATE HAVE_CURL)
endif()

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME example.updating_game
        COMMAND ${CMAKE_COMMAND} -DLARDER=$<TARGET_FILE:larder_cli> -DGAME=$<TARGET_FILE:updating_game_example>
                -DWORK=${CMAKE_CURRENT_BINARY_DIR}/story -P ${CMAKE_CURRENT_SOURCE_DIR}/story.cmake)
    set_tests_properties(example.updating_game PROPERTIES TIMEOUT 120)
endif()
