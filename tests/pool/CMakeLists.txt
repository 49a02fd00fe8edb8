include(GenerateExportHeader)

# Built as a game's plug-in would be: with its own copy of everything in the headers, and no exceptions.
# It keeps RTTI, without which UBSan cannot check the program's virtual calls on the pools that it makes.
add_library(pool_plugin SHARED plugin.cpp)
larder_configure(pool_plugin)
larder_skip_optimisation(pool_plugin)
generate_export_header(pool_plugin)
set_target_properties(pool_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(pool_plugin PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-exceptions>)
target_include_directories(pool_plugin SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(pool_plugin PUBLIC larder::pool)

larder_add_test(pool
    SOURCES heap_count.cpp hooks_test.cpp memory_test.cpp model_test.cpp pool_test.cpp registry_test.cpp
        slot_model_test.cpp time_test.cpp
    LINK larder::pool pool_plugin)
