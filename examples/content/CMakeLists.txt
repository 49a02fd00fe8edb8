larder_add_example(custom_scanner SOURCES custom_scanner.cpp LINK larder::builder larder::content larder::pack
    ARGS ${CMAKE_CURRENT_SOURCE_DIR}/dialogue dialogue.pack)
larder_add_example(own_tool SOURCES own_tool.cpp LINK larder::command
    ARGS why ${CMAKE_CURRENT_SOURCE_DIR}/album theme.notes)
set_tests_properties(example.own_tool PROPERTIES PASS_REGULAR_EXPRESSION "links to theme.notes")
