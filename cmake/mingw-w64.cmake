# Cross-compiles for 64-bit Windows with Debian's MinGW, and runs the programs under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Unoptimised C++ has tens of thousands of sections in a file, and GNU's archiver and linker take minutes over them.
set(link_flags -static)
set(llvm /usr/lib/llvm-19/bin)
if(EXISTS ${llvm}/llvm-ar AND EXISTS ${llvm}/ld.lld)
    set(CMAKE_AR ${llvm}/llvm-ar CACHE FILEPATH "Archiver")
    set(CMAKE_RANLIB ${llvm}/llvm-ranlib CACHE FILEPATH "Archive indexer")
    # Debian's MinGW ignores -fuse-ld.
    file(WRITE ${CMAKE_BINARY_DIR}/lld.specs "*linker:\n${llvm}/ld.lld\n")
    string(APPEND link_flags " -fno-use-linker-plugin \"-specs=${CMAKE_BINARY_DIR}/lld.specs\"")
endif()
set(CMAKE_EXE_LINKER_FLAGS_INIT ${link_flags})
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${link_flags})

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH}/lib/pkgconfig)
