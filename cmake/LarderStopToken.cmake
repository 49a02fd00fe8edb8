# Sets LARDER_STD_STOP_TOKEN, unless the user has, to whether the standard library has std::stop_token.
function(larder_check_stop_token)
    if(DEFINED LARDER_STD_STOP_TOKEN)
        return()
    endif()
    # A game may choose its standard library with add_compile_options, which a check does not see by itself.
    get_directory_property(options COMPILE_OPTIONS)
    get_directory_property(definitions COMPILE_DEFINITIONS)
    string(REGEX MATCHALL "-stdlib=[a-z+]+|-fexperimental-library" flags "${options}")
    if("${options};${definitions}" MATCHES "_LIBCPP_ENABLE_EXPERIMENTAL")
        list(APPEND flags -D_LIBCPP_ENABLE_EXPERIMENTAL)
    endif()
    set(source ${PROJECT_BINARY_DIR}/stop_token_check.cpp)
    file(WRITE ${source} "#include <stop_token>\nbool stop() { return std::stop_source{}.request_stop(); }\n")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
    try_compile(LARDER_STD_STOP_TOKEN ${PROJECT_BINARY_DIR}/stop_token_check ${source}
        COMPILE_DEFINITIONS ${flags} CXX_STANDARD 20)
endfunction()
