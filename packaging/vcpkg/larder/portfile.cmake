# Builds the checkout that holds this port.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(modules larder integrations)
if("tools" IN_LIST FEATURES)
    set(modules all)
endif()
# In a file, because vcpkg passes its options through a shell, which would end the command at a list's semicolon.
set(choice "${CURRENT_BUILDTREES_DIR}/${TARGET_TRIPLET}-modules.cmake")
file(WRITE "${choice}" "set(LARDER_MODULES \"${modules}\" CACHE STRING \"\")")

vcpkg_cmake_configure(
    SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS "-C${choice}" -DLARDER_FETCH=NEVER -DLARDER_TESTS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_CURL=ON
    MAYBE_UNUSED_VARIABLES LARDER_TESTS CMAKE_DISABLE_FIND_PACKAGE_CURL)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/larder)
vcpkg_fixup_pkgconfig(SKIP_CHECK)
if("tools" IN_LIST FEATURES)
    vcpkg_copy_tools(TOOL_NAMES larder AUTO_CLEAN)
endif()

file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
    "${CURRENT_PACKAGES_DIR}/share/doc")
file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
