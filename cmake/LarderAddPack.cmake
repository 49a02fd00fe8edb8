# larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT]
#                 [BASE pack...] [ONE_FILE] [EMBED]
#                 [PLATFORM name] [ALLOW_RUN] [COOK_CACHE folder-or-URL...] [FORCE] [COMMAND tool])
#
# Adds the target NAME, part of `all`, which keeps the pack in OUTPUT up to date with CONTENT. CONTENT and CONFIG are
# relative to the current source folder, and OUTPUT and COOK_CACHE to the current build folder. With no folder in
# COOK_CACHE, the cache is in the top build folder. COMMAND is the game's own tool: a target, or the path of a program.
# To cross-compile, give a COMMAND or set LARDER_COMMAND to a tool that runs on the build machine.
#
# A BASE is the NAME of an earlier call, or a path from the current source folder. ONE_FILE makes OUTPUT a file. EMBED
# implies it, needs no OUTPUT, and makes NAME a library whose header NAME.hpp declares `larder::Bytes NAME()`.
function(larder_add_pack name)
    cmake_parse_arguments(PARSE_ARGV 1 arg
        "STRICT;ALLOW_RUN;FORCE;ONE_FILE;EMBED" "CONTENT;OUTPUT;CODEC;CONFIG;PLATFORM;COMMAND" "COOK_CACHE;BASE")
    if(arg_EMBED AND NOT arg_OUTPUT)
        set(arg_OUTPUT "${name}.pack")
    endif()
    if(NOT arg_CONTENT OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR
            "Usage: larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT] "
            "[BASE pack...] [ONE_FILE] [EMBED] "
            "[PLATFORM name] [ALLOW_RUN] [COOK_CACHE folder-or-URL...] [FORCE] [COMMAND tool])")
    endif()

    if(arg_COMMAND)
        # CMake builds a target that is named here first, even one defined later, and runs it in any emulator.
        set(command "${arg_COMMAND}")
        if(command MATCHES "/")
            larder_make_absolute(command "${CMAKE_CURRENT_SOURCE_DIR}")
        endif()
    elseif(LARDER_COMMAND)
        set(command "${LARDER_COMMAND}")
    elseif(TARGET larder::cli AND NOT CMAKE_CROSSCOMPILING)
        set(command $<TARGET_FILE:larder::cli>)
    else()
        message(FATAL_ERROR "larder_add_pack needs a larder command that runs on this machine: set LARDER_COMMAND "
            "to one, or, unless you are cross-compiling, build Larder with its 'cli' module.")
    endif()

    larder_make_absolute(arg_CONTENT "${CMAKE_CURRENT_SOURCE_DIR}")
    larder_make_absolute(arg_OUTPUT "${CMAKE_CURRENT_BINARY_DIR}")
    set(options "")
    if(arg_CODEC)
        list(APPEND options --codec "${arg_CODEC}")
    endif()
    if(arg_CONFIG)
        larder_make_absolute(arg_CONFIG "${CMAKE_CURRENT_SOURCE_DIR}")
        list(APPEND options --config "${arg_CONFIG}")
    endif()
    if(arg_STRICT)
        list(APPEND options --strict)
    endif()
    if(arg_PLATFORM)
        list(APPEND options --platform "${arg_PLATFORM}")
    endif()
    if(arg_ALLOW_RUN)
        list(APPEND options --allow-run)
    endif()
    if(arg_FORCE)
        list(APPEND options --force)
    endif()
    if(arg_ONE_FILE OR arg_EMBED)
        list(APPEND options --one-file)
    endif()
    set(base_targets "")
    foreach(base IN LISTS arg_BASE)
        if(TARGET "${base}")
            list(APPEND base_targets "${base}")
            get_target_property(base "${base}" LARDER_PACK)
            if(NOT base)
                list(GET base_targets -1 base)
                message(FATAL_ERROR "larder_add_pack: the BASE '${base}' is a target, but not one of larder_add_pack.")
            endif()
        endif()
        larder_make_absolute(base "${CMAKE_CURRENT_SOURCE_DIR}")
        list(APPEND options --base "${base}")
    endforeach()
    set(cache_folders ${arg_COOK_CACHE})
    list(FILTER cache_folders EXCLUDE REGEX "://")
    if(NOT cache_folders)
        list(APPEND arg_COOK_CACHE "${CMAKE_BINARY_DIR}/.larder-cooked")
    endif()
    foreach(cache IN LISTS arg_COOK_CACHE)
        if(NOT cache MATCHES "://")
            larder_make_absolute(cache "${CMAKE_CURRENT_BINARY_DIR}")
        endif()
        list(APPEND options --cook-cache "${cache}")
    endforeach()
    set(packing ${name})
    set(byproducts "")
    if(arg_EMBED)
        set(packing ${name}_packing)
        set(byproducts BYPRODUCTS "${arg_OUTPUT}")
    endif()
    # The builder runs every time: it sees added and deleted files, which a list of dependencies would miss.
    add_custom_target(${packing} ALL
        COMMAND "${command}" pack "${arg_CONTENT}" -o "${arg_OUTPUT}" ${options}
        ${byproducts} COMMENT "Packing ${arg_CONTENT}" VERBATIM)
    if(base_targets)
        add_dependencies(${packing} ${base_targets})
    endif()
    if(arg_EMBED)
        larder_embed_pack(${name} "${arg_OUTPUT}")
        add_dependencies(${name} ${packing})
    endif()
    set_target_properties(${name} PROPERTIES LARDER_PACK "${arg_OUTPUT}")
endfunction()

# Adds the library NAME, which holds the file PACK. MSVC has no assembler that can include a file, so it gets an array.
function(larder_embed_pack name pack)
    if(NOT name MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "larder_add_pack: with EMBED, '${name}' also names a function, so it must be a C++ name.")
    endif()
    set(as_array OFF)
    if(LARDER_EMBED_AS_ARRAY OR NOT CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        set(as_array ON)
    endif()
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.embedded")
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LarderEmbed.cmake")
    file(CONFIGURE OUTPUT "${folder}/${name}.hpp" @ONLY CONTENT [[
#pragma once

#include <larder/core/bytes.hpp>

/// The pack that is built into the program, for `larder::open_pack_in_memory`. Any thread.
larder::Bytes @name@();
]])
    add_custom_command(OUTPUT "${folder}/${name}.cpp"
        COMMAND "${CMAKE_COMMAND}" -DNAME=${name} "-DPACK=${pack}" "-DSOURCE=${folder}/${name}.cpp"
            -DAS_ARRAY=${as_array} -P "${script}"
        DEPENDS "${pack}" "${script}" COMMENT "Embedding ${pack}" VERBATIM)
    add_library(${name} STATIC "${folder}/${name}.cpp")
    target_include_directories(${name} PUBLIC "$<BUILD_INTERFACE:${folder}>")
    target_link_libraries(${name} PUBLIC larder::pack)
    # Link-time optimisation would part the assembly from the code that names it.
    target_compile_options(${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-lto>)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON INTERPROCEDURAL_OPTIMIZATION OFF
        UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# A path that starts with a generator expression, such as $<TARGET_FILE_DIR:game>, is taken to be absolute.
function(larder_make_absolute variable base)
    set(path "${${variable}}")
    if(NOT IS_ABSOLUTE "${path}" AND NOT path MATCHES "^\\$<")
        set(${variable} "${base}/${path}" PARENT_SCOPE)
    endif()
endfunction()
