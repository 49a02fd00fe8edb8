# larder_add_example(NAME SOURCES ... LINK targets [ARGS ...]) builds NAME_example against the public headers alone,
# and runs it as the CTest test example.NAME. It runs in its build folder, so ARGS gives source paths in full.
function(larder_add_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK;ARGS")
    add_executable(${name}_example ${arg_SOURCES})
    larder_configure(${name}_example)
    larder_skip_optimisation(${name}_example)
    target_link_libraries(${name}_example PRIVATE ${arg_LINK})
    add_test(NAME example.${name} COMMAND ${name}_example ${arg_ARGS})
    set_tests_properties(example.${name} PROPERTIES TIMEOUT 120)
endfunction()

foreach(folder pool assets mods pack zip live content cooking scene unity integrations loaders)
    add_subdirectory(${folder})
endforeach()
