# 32-bit Arm with clang and libc++, as on Android, but on glibc so that qemu can run it.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-arm)
set(zig_target -target arm-linux-gnueabihf.2.34 -mcpu=cortex_a7)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
