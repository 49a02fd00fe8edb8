"""Larder as a Conan 2 package: `conan create .` in a checkout."""

import os
import re
from typing import Any

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, load


class Larder(ConanFile):
    name = "larder"
    description = "Packs, loads and pools a game's content"
    license = "MIT"
    package_type = "library"
    settings = ("os", "arch", "compiler", "build_type")
    options: Any = {"shared": [True, False], "tools": [True, False]}  # Conan replaces it with an object.
    options_description = {"tools": "Every module and the command. Without it: pools, assets, packs and scenes"}
    default_options = {"shared": False, "tools": True}
    exports_sources = ("CMakeLists.txt", "LICENSE", "cmake/*", "include/*", "schemas/*", "src/*")

    def set_version(self) -> None:
        project = load(self, os.path.join(str(self.recipe_folder), "CMakeLists.txt"))
        self.version = re.findall(r"project\(larder VERSION ([0-9.]+)", project)[0]

    def requirements(self) -> None:
        libraries = ["zstd/[>=1.5.4 <2]", "lz4/[>=1.9.4 <2]", "xxhash/[>=0.8.1 <1]"]
        # Their headers are part of Larder's own, or of what its CMake package looks for.
        with_headers = ["nlohmann_json/[>=3.11.2 <4]"]
        if self.options.tools:
            libraries += ["pugixml/[>=1.13 <2]", "utf8proc/[>=2.8.0 <3]", "xz_utils/[>=5.4.1 <6]"]
            libraries += ["yaml-cpp/[>=0.7.0 <1]", "cli11/[>=2.1.2 <3]", "stb/[>=cci.20220909]"]
            libraries += ["libdeflate/[>=1.14 <2]", "zlib/[>=1.2.13 <2]", "libsodium/[>=1.0.18 <2]"]
            with_headers += ["tomlplusplus/[>=3.3.0 <4]", "fmt/[>=9.1.0]"]
        for library in libraries:
            self.requires(library)
        for library in with_headers:
            self.requires(library, transitive_headers=True)

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        toolchain.user_presets_path = False
        toolchain.cache_variables.update(
            LARDER_MODULES="all" if self.options.tools else "larder;integrations",
            LARDER_FETCH="NEVER",
            LARDER_TESTS=False,
            CMAKE_DISABLE_FIND_PACKAGE_CURL=True,
        )
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, os.path.join(str(self.package_folder), "licenses"))

    def package_info(self) -> None:
        # Larder's own CMake package has the modules and larder_add_pack.
        self.cpp_info.set_property("cmake_find_mode", "none")
        self.cpp_info.builddirs = ["lib/cmake/larder"]
