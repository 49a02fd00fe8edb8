# larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT])
#
# Adds the target NAME, part of `all`, which keeps the pack in OUTPUT up to date with CONTENT. CONTENT and CONFIG are
# relative to the current source folder, and OUTPUT to the current build folder. To cross-compile, set LARDER_COMMAND
# to a `larder` that runs on the build machine.
function(larder_add_pack name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "STRICT" "CONTENT;OUTPUT;CODEC;CONFIG" "")
    if(NOT arg_CONTENT OR NOT arg_OUTPUT OR arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES)
        message(FATAL_ERROR
            "Usage: larder_add_pack(NAME CONTENT folder OUTPUT folder [CODEC zstd|lz4|none] [CONFIG file] [STRICT])")
    endif()

    if(LARDER_COMMAND)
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
