include(report/embed.cmake)

# All but `main`, for a game's own tool and for the tests.
larder_add_module(command
    SOURCES cache_url.cpp command.cpp command_main.cpp console.cpp cook_flags.cpp file_names.cpp help.cpp http_client.cpp
            json_records.cpp json_writer.cpp open.cpp output_folder.cpp parse.cpp protected_files.cpp run.cpp
            site_commands.cpp sites.cpp updated_input.cpp
            commands/diff.cpp commands/dups.cpp commands/extract.cpp commands/fetch.cpp commands/graph.cpp
            commands/keygen.cpp commands/load.cpp commands/ls.cpp commands/pack.cpp commands/publish.cpp
            commands/report.cpp commands/update.cpp commands/verify.cpp commands/verify_site.cpp commands/why.cpp
            report/page.cpp
    PUBLIC larder::content
    PRIVATE larder::assets larder::builder larder::inspect larder::live larder::publish larder::site
            larder::team_cache larder::texture larder::unity
    LIBRARIES cli11 fmt)
if(TARGET larder::curl)
    target_link_libraries(larder_command PRIVATE larder::curl)
    target_compile_definitions(larder_command PRIVATE LARDER_HAS_CURL)
endif()
larder_embed_report(${CMAKE_CURRENT_BINARY_DIR}/generated/report_template.inc)
target_include_directories(larder_command PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_compile_definitions(larder_command PRIVATE LARDER_VERSION="${PROJECT_VERSION}")

if("cli" IN_LIST larder_modules)
    add_executable(larder_cli main.cpp)
    add_executable(larder::cli ALIAS larder_cli)
    larder_configure(larder_cli)
    set_target_properties(larder_cli PROPERTIES OUTPUT_NAME larder)
    target_link_libraries(larder_cli PRIVATE larder::command)
endif()
