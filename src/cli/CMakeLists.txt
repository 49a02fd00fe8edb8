larder_require(cli11 fmt xxhash)
include(report/embed.cmake)

# All but `main`, so that the tests can run the command in their own process.
add_library(larder_commands STATIC
    command.cpp console.cpp content_input.cpp duplicates.cpp file_names.cpp help.cpp input.cpp inventory.cpp
    json_writer.cpp open_input.cpp output_folder.cpp pack_input.cpp parse.cpp reading.cpp run.cpp
    commands/diff.cpp commands/dups.cpp commands/extract.cpp commands/graph.cpp commands/load.cpp commands/ls.cpp
    commands/pack.cpp commands/report.cpp commands/verify.cpp commands/why.cpp
    report/page.cpp
    unity_advice.cpp unity_input.cpp)
larder_configure(larder_commands)
larder_embed_report(${CMAKE_CURRENT_BINARY_DIR}/generated/report_template.inc)
target_include_directories(larder_commands PUBLIC ${PROJECT_SOURCE_DIR}/src PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(larder_commands PRIVATE LARDER_VERSION="${PROJECT_VERSION}")
target_link_libraries(larder_commands
    PUBLIC larder::assets larder::builder larder_dep::fmt
    PRIVATE larder::content larder::pack larder::unity larder_dep::cli11 larder_dep::xxhash)

add_executable(larder_cli main.cpp)
add_executable(larder::cli ALIAS larder_cli)
larder_configure(larder_cli)
set_target_properties(larder_cli PROPERTIES OUTPUT_NAME larder)
target_link_libraries(larder_cli PRIVATE larder_commands)
