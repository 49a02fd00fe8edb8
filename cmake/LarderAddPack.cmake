# larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT]
#                 [PLATFORM name] [ALLOW_RUN] [COOK_CACHE folder-or-URL...] [FORCE] [COMMAND tool])
#
# Adds the target NAME, part of `all`, which keeps the pack in OUTPUT up to date with CONTENT. CONTENT and CONFIG are
# relative to the current source folder, and OUTPUT and COOK_CACHE to the current build folder. With no folder in
# COOK_CACHE, the cache is in the top build folder. COMMAND is the game's own tool: a target, or the path of a program.
# To cross-compile, give a COMMAND or set LARDER_COMMAND to a tool that runs on the build machine.
function(larder_add_pack name)
    cmake_parse_arguments(PARSE_ARGV 1 arg
        "STRICT;ALLOW_RUN;FORCE" "CONTENT;OUTPUT;CODEC;CONFIG;PLATFORM;COMMAND" "COOK_CACHE")
    if(NOT arg_CONTENT OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR
            "Usage: larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT] "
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
    # The builder runs every time: it sees added and deleted files, which a list of dependencies would miss.
    add_custom_target(${name} ALL
        COMMAND "${command}" pack "${arg_CONTENT}" -o "${arg_OUTPUT}" ${options}
        COMMENT "Packing ${arg_CONTENT}" VERBATIM)
endfunction()

# A path that starts with a generator expression, such as $<TARGET_FILE_DIR:game>, is taken to be absolute.
function(larder_make_absolute variable base)
    set(path "${${variable}}")
    if(NOT IS_ABSOLUTE "${path}" AND NOT path MATCHES "^\\$<")
        set(${variable} "${base}/${path}" PARENT_SCOPE)
    endif()
endfunction()
