larder_require(json)
larder_add_test(cli
    SOURCES run_command.cpp bad_input_test.cpp build_test.cpp extract_test.cpp inspect_test.cpp mix_up_test.cpp
            own_tool_test.cpp unity_test.cpp usage_test.cpp cases_test.cpp cook_test.cpp layers_test.cpp zip_test.cpp
    LINK larder::assets larder::command larder::inspect larder_dep::fmt larder_test_packs larder_test_zips larder_unity_samples larder_dep::json)
target_compile_definitions(cli_test PRIVATE LARDER_VERSION="${PROJECT_VERSION}"
    CASES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/fixtures/cases")

# These run the real program beside other tools, and skip what is not installed.
find_program(LARDER_NODE NAMES node nodejs)
if(LARDER_NODE AND NOT CMAKE_CROSSCOMPILING)
    foreach(name report tools)
        add_test(NAME cli_${name} COMMAND ${LARDER_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs)
        set_tests_properties(cli_${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77
            ENVIRONMENT LARDER_COMMAND=$<TARGET_FILE:larder_cli>)
    endforeach()
else()
    message(STATUS "Skipping the tests of the report and the completions: they need Node.js and a native build")
endif()

larder_add_test(cli_publishing SOURCES publishing_test.cpp run_command.cpp
    LINK larder::command larder_dep::fmt larder_test_packs larder_dep::json)
