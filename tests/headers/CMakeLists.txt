# Compiles every public header after the macros of <windows.h>. There is nothing to run.
include(${PROJECT_SOURCE_DIR}/cmake/LarderOptional.cmake)
set(include_folder ${PROJECT_SOURCE_DIR}/include)
file(GLOB_RECURSE all_headers CONFIGURE_DEPENDS RELATIVE ${include_folder} ${include_folder}/*.hpp)

# Not every standard library or dependency copes with the macros, so those are read first.
set(standard_includes "")
foreach(header IN LISTS all_headers)
    file(STRINGS ${include_folder}/${header} lines REGEX "^#include <([a-z_]+|nlohmann/.*)>")
    list(APPEND standard_includes ${lines})
endforeach()
list(REMOVE_DUPLICATES standard_includes)
list(REMOVE_ITEM standard_includes "#include <stop_token>")
list(JOIN standard_includes "\n" standard_includes)

# check_headers(NAME HEADERS ... [FIRST headers] [LINK targets])
function(check_headers name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;FIRST;LINK")
    set(headers ${arg_FIRST} headers/windows_macros.hpp ${arg_HEADERS})
    list(TRANSFORM headers REPLACE ".+" "#include <\\0>\n")
    list(JOIN headers "" includes)
    file(CONFIGURE OUTPUT ${name}.cpp @ONLY
        CONTENT "@standard_includes@\n#if LARDER_STD_STOP_TOKEN\n#include <stop_token>\n#endif\n@includes@")
    add_library(${name}_after_windows OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
    larder_configure(${name}_after_windows)
    target_include_directories(${name}_after_windows PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${name}_after_windows PRIVATE larder::integrations ${arg_LINK})
endfunction()

# Each of these needs a library of the game's. All other headers are read together.
set(library_header_sdl2 SDL.h)
set(library_header_sdl3 SDL3/SDL.h)
set(library_header_entt entt/entity/registry.hpp)
set(library_header_imgui imgui.h)
set(library_header_physfs physfs.h)
foreach(library sdl2 sdl3 entt imgui physfs)
    larder_find_optional(found "the check of ${library}.hpp" ${library})
    if(found)
        check_headers(${library} HEADERS larder/integrations/${library}.hpp FIRST ${library_header_${library}}
            LINK larder_optional::${library})
    endif()
endforeach()
list(FILTER all_headers EXCLUDE REGEX "integrations/(detail/.*|android|entt|imgui|physfs|sdl[23]?)\\.hpp$")
check_headers(modules HEADERS ${all_headers})
