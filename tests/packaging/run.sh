#!/usr/bin/env bash
# Builds a game on the Conan package and on the vcpkg port, and checks the GitHub workflow. Nothing is downloaded: the
# system's libraries stand in for each package manager's own.
# usage: run.sh [CASE...]. With TOOLS=ON the packages hold every module and the command, which takes much longer.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"
with_tools=${TOOLS:-OFF}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# play_game OPTION... builds the first program against the package that the options lead to, and runs it.
play_game() {
    local components=larder
    [[ $with_tools == OFF ]] || components=""
    rm -rf game
    quietly cmake -G Ninja -S "$root/tests/install/game" -B game -DCMAKE_BUILD_TYPE=Debug "-DCOMPONENTS=$components" "$@"
    grep -q "^larder_DIR:PATH=$work/" game/CMakeCache.txt || die "the game found another Larder"
    quietly cmake --build game --parallel "$(cores)"
    [[ $(game/first_program "$root/tests/pack/fixtures/format1" plain/empty) == 0 ]] || die "the game failed"
}

case_workflow() { quietly actionlint "$root"/.github/workflows/*.yml; }

case_conan() {
    quietly ruff check --no-cache --select E,F,I,B,ANN --line-length 120 "$root/conanfile.py"
    quietly mypy --cache-dir mypy --disallow-untyped-defs --follow-imports skip --ignore-missing-imports \
        "$root/conanfile.py"

    export CONAN_HOME=$work/conan
    quietly conan profile detect
    cat >>"$CONAN_HOME/profiles/default" <<'PROFILE'
[conf]
tools.cmake.cmaketoolchain:generator=Ninja
tools.cmake.cmaketoolchain:extra_variables={"CMAKE_UNITY_BUILD": "ON"}
[platform_requires]
PROFILE
    # Each library at the oldest version that the recipe accepts.
    grep -Eo '[a-z0-9_-]+/\[>=[a-z0-9.]+' "$root/conanfile.py" | tr -d '[>=' >>"$CONAN_HOME/profiles/default"
    local tools=False
    [[ $with_tools == OFF ]] || tools=True
    local options=(--no-remote -s compiler.cppstd=20 -s build_type=Debug -c "tools.build:jobs=$(cores)"
        -o "larder/*:tools=$tools")
    quietly conan create "$root" "${options[@]}"
    quietly conan install --requires 'larder/[*]' --generator CMakeToolchain --output-folder generated "${options[@]}"
    play_game "-DCMAKE_TOOLCHAIN_FILE=$work/generated/conan_toolchain.cmake"
}

case_vcpkg() {
    local port=$root/packaging/vcpkg/larder name package='larder[core]'
    grep -qF "project(larder VERSION $(sed -n 's/^  "version": "\(.*\)",$/\1/p' "$port/vcpkg.json") " \
        "$root/CMakeLists.txt" || die "the port has another version than the project"
    # An empty port tells vcpkg that the system has the library.
    for name in cli11 fmt libdeflate liblzma libsodium lz4 nlohmann-json pugixml stb tomlplusplus utf8proc xxhash yaml-cpp \
        zlib zstd; do
        [[ -d $VCPKG_ROOT/ports/$name ]] || die "vcpkg has no port named $name"
        mkdir -p "system/$name"
        echo "{\"name\": \"$name\", \"version\": \"0\"}" >"system/$name/vcpkg.json"
        echo 'set(VCPKG_POLICY_EMPTY_PACKAGE enabled)' >"system/$name/portfile.cmake"
    done
    mkdir triplets
    cat "$VCPKG_ROOT/triplets/x64-linux.cmake" - >triplets/x64-linux.cmake <<'TRIPLET'
set(VCPKG_CMAKE_CONFIGURE_OPTIONS -DCMAKE_UNITY_BUILD=ON)
set(VCPKG_CMAKE_CONFIGURE_OPTIONS_RELEASE -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG)
TRIPLET
    [[ $with_tools == OFF ]] || package=larder
    VCPKG_DISABLE_METRICS=1 VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_MAX_CONCURRENCY=$(cores) quietly \
        vcpkg install "$package" --triplet x64-linux --no-downloads --binarysource=clear --enforce-port-checks \
        "--overlay-ports=$port/.." --overlay-ports=system --overlay-triplets=triplets "--downloads-root=$work/downloads" \
        "--x-install-root=$work/installed" "--x-buildtrees-root=$work/trees" "--x-packages-root=$work/packages"
    play_game "-DCMAKE_TOOLCHAIN_FILE=$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" \
        "-DVCPKG_INSTALLED_DIR=$work/installed" -DVCPKG_MANIFEST_MODE=OFF
}

(($# > 0)) || set -- workflow conan vcpkg
run_cases "$@"
