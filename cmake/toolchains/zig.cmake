# The part that the toolchains built on zig share. The includer sets `zig_target` to zig's options for the target.
set(zig zig)
if(DEFINED ENV{LARDER_ZIG})
    set(zig $ENV{LARDER_ZIG})
endif()
# Unasked, zig adds debug information and a sanitizer to unoptimised code.
set(CMAKE_C_COMPILER ${zig} cc ${zig_target} -g0 -fno-sanitize=undefined)
set(CMAKE_CXX_COMPILER ${zig} c++ ${zig_target} -g0 -fno-sanitize=undefined)
set(CMAKE_AR llvm-ar-19 CACHE STRING "Archiver")
set(CMAKE_RANLIB llvm-ranlib-19 CACHE STRING "Archive indexer")
# It keeps a cache of its own, and its linker writes no list of inputs.
set(CMAKE_C_COMPILER_LAUNCHER "")
set(CMAKE_CXX_COMPILER_LAUNCHER "")
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
include(${CMAKE_CURRENT_LIST_DIR}/no-host-libraries.cmake)
