# `cpack` in the build folder makes an archive, and on Debian and its relatives a .deb too.
set(CPACK_PACKAGE_CONTACT "The Larder authors")
set(CPACK_PACKAGE_VENDOR Larder)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_DESCRIPTION
    "A C++20 library and command that packs a game's content into bundles,\nloads it in the background and pools objects.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build/")

if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(EXISTS /etc/debian_version)
    set(CPACK_GENERATOR TGZ DEB)
else()
    set(CPACK_GENERATOR TGZ)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libzstd-dev, liblz4-dev, libxxhash-dev")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "nlohmann-json3-dev, libtomlplusplus-dev, libpugixml-dev, libutf8proc-dev, liblzma-dev, libyaml-cpp-dev")
include(CPack)
