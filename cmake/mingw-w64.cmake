# Cross-compiles for 64-bit Windows with Debian's MinGW, and runs the programs under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# GNU's archiver is slow on the many sections of unoptimised C++. So is its linker, but lld 19 cannot stand in for
# that: a program that it linked failed to catch an exception.
set(llvm /usr/lib/llvm-19/bin)
if(EXISTS ${llvm}/llvm-ar)
    set(CMAKE_AR ${llvm}/llvm-ar CACHE FILEPATH "Archiver")
    set(CMAKE_RANLIB ${llvm}/llvm-ranlib CACHE FILEPATH "Archive indexer")
endif()

set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH}/lib/pkgconfig)
