larder_add_test(builder SOURCES build_test.cpp interruption_test.cpp mix_up_test.cpp rebuild_test.cpp LINK larder_test_packs)

add_executable(cook_tool cooking/tool.cpp)
larder_configure(cook_tool)
larder_skip_optimisation(cook_tool)
larder_use_utf8_arguments(cook_tool)
target_include_directories(cook_tool PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cook_tool PRIVATE larder::core)

larder_add_test(builder_cooking
    SOURCES cooking/cache_test.cpp cooking/commands_test.cpp cooking/cookers_test.cpp cooking/folder_test.cpp
            cooking/format_test.cpp cooking/kitchen.cpp cooking/property_test.cpp
    LINK larder_test_packs)
add_dependencies(builder_cooking_test cook_tool)
# A program under qemu can start only this machine's own programs.
if(NOT LARDER_COOK_TOOL)
    set(LARDER_COOK_TOOL $<TARGET_FILE:cook_tool>)
endif()
target_compile_definitions(builder_cooking_test PRIVATE COOK_TOOL="${LARDER_COOK_TOOL}"
    PACK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/pack/fixtures")

larder_add_test(builder_layers
    SOURCES layers/base_test.cpp layers/delivery_test.cpp layers/labels_test.cpp layers/one_file_test.cpp
            layers/parts_test.cpp
    LINK larder_test_packs larder::scene)
target_compile_definitions(builder_layers_test PRIVATE PACK_FIXTURES="${PROJECT_SOURCE_DIR}/tests/pack/fixtures")
