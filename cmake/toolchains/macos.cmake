# macOS on Apple silicon, with the system headers that zig carries. The programs link, and nothing here can run them.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19 CACHE STRING "Edits a program's library paths")
set(zig_target -target aarch64-macos.14.0)
include(${CMAKE_CURRENT_LIST_DIR}/zig.cmake)
