# shellcheck shell=bash
# shellcheck disable=SC2154  # tools.sh sets `tools`
# The tests of other systems and toolchains, for ./dev. See docs/developing.md.

test_libcxx() {
    need build libc++
    use_library_sources
    check libcxx
}

test_libcxx_asan() {
    need build http clang libc++
    use_library_sources
    check libcxx-asan
}

# Sets LARDER_COMMAND, unless the user has, to a command for this machine that has the pinned codecs, as the cross builds
# have. Its packs are the ones that theirs must equal.
use_pinned_command() {
    need build libc++
    use_library_sources
    [[ -z ${LARDER_COMMAND:-} ]] || return 0
    configure libcxx
    build libcxx --target larder_cli
    export LARDER_COMMAND=$PWD/build/libcxx/larder
}

test_windows() {
    need windows
    use_pinned_command
    # Wine gets a C: drive of its own, and is kept from offering to download .NET and a browser.
    export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    # Its services are kept running. Started by a test, they would hold that test's output open, and CTest would wait.
    wineserver --persistent
    trap 'wineserver --kill' EXIT
    wineboot --init >/dev/null 2>&1 || die "Wine does not start"
    check windows
}

test_arm() {
    need arm
    use_pinned_command
    use_zig
    configure libcxx
    build libcxx --target cook_tool
    local preset
    (($# > 0)) || set -- arm32 arm64
    for preset in "$@"; do check "$preset" "-DLARDER_COOK_TOOL=$PWD/build/libcxx/tests/builder/cook_tool"; done
}

test_apple() {
    need build apple
    use_library_sources
    use_zig
    configure apple
    build apple
    [[ $(file build/apple/larder) == *"Mach-O 64-bit arm64"* ]] || die "build/apple/larder is no program for macOS"
    local output
    output=$("$LARDER_ZIG" c++ -target aarch64-macos.13.0 -std=c++20 -Iinclude -E -o /dev/null -x c++ \
        include/larder/pool.hpp 2>&1) || true
    [[ $output == *"needs macOS 14"* ]] || die "a build for macOS 13 was not refused"
    say "Every module, the command and the tests link for macOS"
}

# describe_headers NAME FOLDER
describe_headers() {
    mkdir -p "$PKG_CONFIG_LIBDIR"
    printf '%s\n' "Name: $1" "Description: $1" 'Version: 0' "Cflags: -I$2" >"$PKG_CONFIG_LIBDIR/$1.pc"
}

# test_newest [all]
test_newest() {
    [[ ${1:-all} == all ]] || wrong_usage
    need build
    need_conda newest
    use_library_sources
    export PATH=$tools/newest/bin:$PATH LARDER_NEWEST=$tools/newest
    # The demo finds these two by pkg-config. conda-forge lacks a few libraries that only one test or example uses.
    export PKG_CONFIG_LIBDIR=$PWD/build/newest/pkgconfig LARDER_SKIP_NOTHING=OFF
    describe_headers stb "$LARDER_SOURCES/stb"
    describe_headers imgui "$tools/newest/include"
    configure newest
    [[ -d build/newest/demo/CMakeFiles/larder_demo.dir ]] || die "the demo's libraries were not found"
    say "Checking the syntax with g++ $(x86_64-conda-linux-gnu-g++ -dumpversion) and $(cmake --version | head -n 1)"
    local folders='src|demo|tests/headers'
    (($# == 0)) || folders+='|examples|tests|fuzz'
    # Ninja only lists the commands. Left to run them, it would first try to link the programs that make packs.
    (
        cd build/newest || exit
        ninja -t targets all | sed -En "s,^(($folders)/.*\.o): .*,\1,p" | xargs ninja -t commands -s | tr '\n' '\0' |
            quietly xargs -0 -n 1 -P "$(cores)" sh -c
    )
}

use_web_tools() {
    need build web
    [[ -n ${LARDER_COMMAND:-} ]] || build_command
    export LARDER_COMMAND=${LARDER_COMMAND:-$PWD/build/release/larder}
    use_library_sources
    use_emscripten
}

build_web_demo() {
    use_web_tools
    use_web_libraries
    configure web "-DLARDER_WEB_LIBRARIES=$LARDER_WEB_LIBRARIES"
    build web --target larder_demo
}

serve_web_demo() {
    build_web_demo
    exec node scripts/web/serve.mjs build/web/demo/site "${LARDER_PORT:-0}"
}

# tidy_for_web CONFIG FILE [FLAG...] runs clang-tidy on code that only Emscripten compiles.
tidy_for_web() {
    local sysroot
    sysroot=$(em-config CACHE)/sysroot
    quietly clang-tidy-22 --quiet "--config-file=$1" "$2" -- -std=c++20 --target=wasm32-unknown-emscripten -Iinclude -Isrc \
        "--sysroot=$sysroot" -nostdinc++ -isystem "$sysroot/include/c++/v1" -isystem "$sysroot/include/compat" \
        -DLARDER_STD_STOP_TOKEN=0 "${@:3}"
}

# test_web PRESET
test_web() {
    need browser lint
    use_web_tools
    check "$1"
    local file
    for file in src/browser/*.cpp; do tidy_for_web .clang-tidy "$file"; done
    for file in tests/web/*.cpp; do
        tidy_for_web .clang-tidy-quick "$file" -isystem "build/$1/_deps/larder_json-src/include"
    done
}

test_web_demo() {
    need browser
    build_web_demo
    node scripts/web/play_demo.mjs build/web/demo/site build/web/demo/screenshots
}

test_packaging() {
    need build install
    need_conda packaging
    use_library_sources
    PATH=$PATH:$tools/packaging/bin VCPKG_ROOT=$tools/packaging/share/vcpkg tests/packaging/run.sh "$@"
}
