# Cross-compiles for 64-bit Windows with Debian's MinGW, and runs the programs under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(CMAKE_SHARED_LINKER_FLAGS_INIT -static)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# GNU's archiver and linker take minutes over the many sections of unoptimised C++. Debian's g++ runs no other linker,
# so clang runs lld. A program that lld 19 linked failed to catch an exception, so it must be 22.
set(clang /usr/lib/llvm-22/bin/clang++)
if(EXISTS ${clang} AND EXISTS /usr/lib/llvm-22/bin/ld.lld)
    set(CMAKE_CXX_LINKER_LAUNCHER sh ${CMAKE_CURRENT_LIST_DIR}/toolchains/link-with-lld.sh ${clang})
endif()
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
