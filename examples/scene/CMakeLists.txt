larder_add_example(shooter SOURCES shooter.cpp LINK larder::scene larder::content
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/content)
# A game needs neither to use prefabs and scenes, and this example is what shows it.
larder_forbid_exceptions(shooter_example)

include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
larder_find_optional(found "the EnTT example" entt)
if(found)
    larder_add_example(entities SOURCES entities.cpp LINK larder::integrations larder::content larder_optional::entt
        ARGS ${CMAKE_CURRENT_SOURCE_DIR}/content)
endif()
