add_library(larder_bench_harness STATIC harness.cpp)
larder_configure(larder_bench_harness)
target_include_directories(larder_bench_harness PUBLIC ${PROJECT_SOURCE_DIR}/bench ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(larder_bench_harness PUBLIC larder::core)

# larder_add_bench(NAME SOURCES ... [LINK targets]) builds NAME_bench.
function(larder_add_bench name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name}_bench ${arg_SOURCES})
    larder_configure(${name}_bench)
    target_link_libraries(${name}_bench PRIVATE larder_bench_harness ${arg_LINK})
    set_target_properties(${name}_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
endfunction()

foreach(folder pool assets pack zip content builder publish live texture scene unity)
    add_subdirectory(${folder})
endforeach()
