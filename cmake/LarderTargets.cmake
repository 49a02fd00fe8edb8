include(GNUInstallDirs)

# The language level and warnings of everything that this project compiles.
function(larder_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF UNITY_BUILD_BATCH_SIZE 0)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 /bigobj $<$<BOOL:${LARDER_WERROR}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
            $<$<BOOL:${LARDER_WERROR}>:-Werror> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
    endif()
    # When it optimises, g++ 12 sees an overlap in `"text" + std::string{}` that is not there.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    # clang blames the caller of std::stable_sort for a deprecated call inside libstdc++ 12.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# For tests and examples, which would take far longer to optimise than to run.
function(larder_skip_optimisation target)
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    set_property(GLOBAL APPEND PROPERTY LARDER_UNOPTIMISED ${target})
endfunction()

# Builds an example without exceptions and RTTI. UBSan checks virtual calls through RTTI, so under it that stays on.
function(larder_forbid_exceptions target)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -fno-exceptions)
    endif()
    if(NOT MSVC AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=[^ ]*undefined")
        target_compile_options(${target} PRIVATE -fno-rtti)
    endif()
endfunction()

# Overrides a game's project-wide choice, for code that cannot do without exceptions and RTTI.
function(larder_allow_exceptions)
    if(MSVC)
        set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS /EHsc /GR)
    else()
        set_property(TARGET ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -fexceptions -frtti)
    endif()
endfunction()

# Windows hands `main` its arguments in UTF-8 only if the program's manifest asks.
function(larder_use_utf8_arguments target)
    if(MSVC)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/core/platform/utf8.manifest)
    elseif(WIN32)
        target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src/core/platform/utf8.rc)
    endif()
endfunction()

# larder_add_module(NAME [SOURCES ...] [PUBLIC targets] [PRIVATE targets] [LIBRARIES names] [PUBLIC_LIBRARIES names])
# defines larder::NAME, which is header-only without SOURCES. LIBRARIES are names that larder_require knows.
function(larder_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE;LIBRARIES;PUBLIC_LIBRARIES")
    larder_require(${arg_LIBRARIES} ${arg_PUBLIC_LIBRARIES})
    list(TRANSFORM arg_LIBRARIES PREPEND larder_dep::)
    list(TRANSFORM arg_PUBLIC_LIBRARIES PREPEND larder_dep::)
    # A header-only library that stays inside a module is of no concern to those who link the module.
    list(TRANSFORM arg_LIBRARIES REPLACE "^larder_dep::(json|cli11|stb)$" "$<BUILD_INTERFACE:larder_dep::\\1>")
    if(arg_SOURCES)
        set(scope PUBLIC)
        add_library(larder_${name} ${arg_SOURCES})
        larder_configure(larder_${name})
        target_include_directories(larder_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
        target_link_libraries(larder_${name} PRIVATE ${arg_PRIVATE} ${arg_LIBRARIES})
        set_target_properties(larder_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
        # At -Os, which is what CMake asks for, clang still copies the standard library's code into each caller.
        if(EMSCRIPTEN)
            target_compile_options(larder_${name} PRIVATE $<$<CONFIG:MinSizeRel>:-Oz>)
        endif()
        if(BUILD_SHARED_LIBS)
            # No binary interface is promised, so each release has a name of its own.
            set_target_properties(larder_${name} PROPERTIES
                VERSION ${PROJECT_VERSION} CXX_VISIBILITY_PRESET default WINDOWS_EXPORT_ALL_SYMBOLS ON)
        endif()
    else()
        set(scope INTERFACE)
        add_library(larder_${name} INTERFACE)
        target_compile_features(larder_${name} INTERFACE cxx_std_20)
    endif()
    add_library(larder::${name} ALIAS larder_${name})
    target_include_directories(larder_${name} ${scope}
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    target_link_libraries(larder_${name} ${scope} ${arg_PUBLIC} ${arg_PUBLIC_LIBRARIES})
endfunction()
