larder_require(gtest)

add_library(larder_test_support STATIC support/files.cpp)
larder_configure(larder_test_support)
larder_skip_optimisation(larder_test_support)
target_include_directories(larder_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(larder_test_support PUBLIC larder::core larder_dep::gtest)

# The tests of the modules that start or share threads, which are all that ThreadSanitizer can find fault with.
add_custom_target(threaded_tests)

# larder_add_test(NAME SOURCES ... [LINK targets]) builds NAME_test and runs it as the CTest test NAME.
function(larder_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_test ${arg_SOURCES})
    larder_configure(${name}_test)
    target_link_libraries(${name}_test PRIVATE larder_test_support ${arg_LINK})
    larder_skip_optimisation(${name}_test)
    # A test's offsets are small, so it may pass them as a 32-bit size.
    if(CMAKE_SIZEOF_VOID_P EQUAL 4)
        target_compile_options(${name}_test PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-shorten-64-to-32>)
    endif()
    add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1)
    if(CMAKE_CROSSCOMPILING_EMULATOR)
        set_tests_properties(${name} PROPERTIES TIMEOUT 1800)
    else()
        set_tests_properties(${name} PROPERTIES TIMEOUT 600)
    endif()
    if(name MATCHES "^(core|assets|pack|zip|live|publish|content|builder|http|scene)")
        set_tests_properties(${name} PROPERTIES LABELS threaded)
        add_dependencies(threaded_tests ${name}_test)
    endif()
endfunction()

foreach(folder core pool assets pack zip site publish live content builder texture http scene unity cli integrations headers project)
    add_subdirectory(${folder})
endforeach()
