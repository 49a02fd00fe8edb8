include(GNUInstallDirs)

# Adds each of the folders under PARENT that has a CMakeLists.txt.
macro(larder_add_folders parent)
    foreach(folder ${ARGN})
        if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${parent}/${folder}/CMakeLists.txt)
            add_subdirectory(${parent}/${folder})
        endif()
    endforeach()
endmacro()

# The language level and warnings of everything that this project compiles.
function(larder_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${LARDER_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            $<$<BOOL:${LARDER_WERROR}>:-Werror>)
    endif()
endfunction()

# For tests and examples, which would take far longer to optimise than to run.
function(larder_skip_optimisation target)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
endfunction()

# larder_add_module(NAME SOURCES ... [PUBLIC targets] [PRIVATE targets] [LIBRARIES names] [PUBLIC_LIBRARIES names])
# defines larder::NAME. LIBRARIES are names that larder_require knows.
function(larder_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;LIBRARIES;PUBLIC_LIBRARIES")
    larder_require(${arg_LIBRARIES} ${arg_PUBLIC_LIBRARIES})
    list(TRANSFORM arg_LIBRARIES PREPEND larder_dep::)
    list(TRANSFORM arg_PUBLIC_LIBRARIES PREPEND larder_dep::)
    add_library(larder_${name} ${arg_SOURCES})
    add_library(larder::${name} ALIAS larder_${name})
    larder_configure(larder_${name})
    set_target_properties(larder_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_include_directories(larder_${name}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(larder_${name}
        PUBLIC ${arg_PUBLIC} ${arg_PUBLIC_LIBRARIES} PRIVATE ${arg_PRIVATE} ${arg_LIBRARIES})
endfunction()
