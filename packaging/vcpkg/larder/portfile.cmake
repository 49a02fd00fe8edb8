# Builds the checkout that holds this port.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

set(modules "larder\\;integrations")
if("tools" IN_LIST FEATURES)
    set(modules all)
endif()

vcpkg_cmake_configure(
    SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS "-DLARDER_MODULES=${modules}" -DLARDER_FETCH=NEVER -DLARDER_TESTS=OFF -DCMAKE_DISABLE_FIND_PACKAGE_CURL=ON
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
