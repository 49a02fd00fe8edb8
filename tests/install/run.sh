#!/usr/bin/env bash
# Uses Larder from outside its tree, in each way that docs/installing.md offers.
# usage: run.sh BUILD [quick | CASE...], where BUILD holds a static build of every module.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
build=$(cd "$1" && pwd)
shift
# shellcheck source=scripts/common.sh
source "$root/scripts/common.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# As on a machine with a compiler and nothing else: no library, package or pkg-config can be found.
bare_machine=("-DCMAKE_FIND_ROOT_PATH=$work/nowhere" -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}"=ONLY"
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

expect_equal() { [[ $1 == "$2" ]] || die "expected '$2' and got '$1'"; }

# expect_failure WORDS COMMAND...
expect_failure() {
    local output
    output=$("${@:2}" 2>&1) && die "this should have failed: ${*:2}"
    [[ $(tr -s '\n ' ' ' <<<"$output") == *"$1"* ]] || die "expected '$1' in: $output"
}

# build_project SOURCE BUILD [OPTION...]
build_project() {
    quietly cmake -G Ninja -S "$1" -B "$2" "${@:3}"
    quietly cmake --build "$2" --parallel "$(cores)"
}

# install_and_move BUILD PREFIX
install_and_move() {
    quietly cmake --install "$1" --prefix "$work/first place"
    mv "$work/first place" "$2"
}

# The working tree as a git repository, so that changes are tested before they are committed.
repository_url() {
    if [[ ! -d repository ]]; then
        mkdir repository
        tar -C "$root" --exclude=./build --exclude=./.git -cf - . | tar -C repository -xf -
        git -C repository init --quiet --initial-branch=main
        git -C repository add --all
        git -C repository -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false \
            commit --quiet --message=Snapshot
    fi
    echo "file://$work/repository"
}

play_game() {
    expect_equal "$("$1/first_program" "$1/pack" hello.txt)" 6
    expect_equal "$("$1/first_program_bare" "$1/pack" hello.txt)" 6
    quietly "$1/every_module" game/content "$1/own-pack"
}

pack_and_load_with() {
    rm -rf packed
    quietly "$1" pack game/content -o packed
    [[ $("$1" load packed hello.txt --json) =~ \"loaded\":\ *1[^0-9] ]] || die "$1 did not load the asset"
}

case_find_package() {
    build_project game found "-DCMAKE_PREFIX_PATH=$prefix"
    play_game found

    # larder_add_pack follows files as they come and go, and STRICT fails the game's build.
    echo later >game/content/later.txt
    quietly cmake --build found
    expect_equal "$(found/first_program found/pack later.txt)" 6
    rm game/content/later.txt
    quietly cmake --build found
    expect_failure later.txt found/first_program found/pack later.txt
    # shellcheck disable=SC2016  # $need is JSON
    echo '{"$need": "absent.png"}' >game/content/stale.json
    expect_failure absent.png cmake --build found
    rm game/content/stale.json
}

case_own_tool() {
    build_project "$here/own_tool" tooled "-DCMAKE_PREFIX_PATH=$prefix"
    quietly "$prefix/bin/larder" extract tooled/pack -o cooked
    expect_equal "$(cat cooked/a.note cooked/b.list)" $'console: hello\na\nb'
    [[ -n $(ls -A tooled/cache) ]] || die "COOK_CACHE was not used"
}

case_missing_parts() {
    expect_failure "no module 'sound'" cmake -S game -B unknown "-DCMAKE_PREFIX_PATH=$prefix" -DCOMPONENTS=sound
    expect_failure "needs the library 'zstd'" cmake -S game -B lacking "-Dlarder_DIR=$package" "${bare_machine[@]}"
    expect_failure "needs the library 'zstd'" cmake -S "$root" -B never -DLARDER_FETCH=NEVER "${bare_machine[@]}"
}

# A machine that has the libraries of larder::larder, and none of those of zips, updates or cooking.
case_runtime_libraries_alone() {
    local library machine=("${bare_machine[@]}")
    for library in zstd lz4 xxhash; do
        machine+=("-DLARDER_${library}_INCLUDE_DIR=$(pkg-config --variable=includedir "lib$library")"
            "-DLARDER_${library}_LIBRARY=$("${CXX:-c++}" "-print-file-name=lib$library.so")")
    done
    build_project game runtime "-Dlarder_DIR=$package" -DCOMPONENTS=larder "${machine[@]}"
    expect_equal "$(runtime/first_program "$root/tests/pack/fixtures/format1" plain/empty)" 0
    expect_failure "needs the library 'sodium'" cmake -S game -B no-live "-Dlarder_DIR=$package" -DCOMPONENTS=live "${machine[@]}"
    expect_failure "needs the library 'deflate'" cmake -S game -B no-zip "-Dlarder_DIR=$package" -DCOMPONENTS=zip "${machine[@]}"
    quietly cmake -G Ninja -S game -B runtime-fetched "-DLARDER_URL=$(repository_url)" -DCOMPONENTS=larder \
        -DLARDER_MODULES=larder -DLARDER_FETCH=NEVER "${machine[@]}"
    [[ ! $(PKG_CONFIG_PATH=$(echo "$prefix"/lib*/pkgconfig) pkg-config --static --libs larder) =~ sodium|deflate|curl ]] ||
        die "pkg-config gives larder the libraries of other modules"
}

case_pool_alone() {
    build_project "$here/pool_only" pool-found "-Dlarder_DIR=$package" "${bare_machine[@]}"
    pool-found/pool_only || die "the installed pool failed"
    build_project "$here/pool_only" pool-fetched "-DLARDER_URL=$(repository_url)" -DLARDER_FETCH=NEVER \
        "${bare_machine[@]}"
    pool-fetched/pool_only || die "the fetched pool failed"
}

case_own_libraries() {
    quietly cmake -S "$here/own_libraries" -B own "-DLARDER_CHECKOUT=$root" -DLARDER_FETCH=NEVER
}

# compile_with_pkg_config PREFIX PROGRAM PACKAGE...
compile_with_pkg_config() {
    local flags
    flags=$(PKG_CONFIG_PATH=$(echo "$1"/lib*/pkgconfig) pkg-config --cflags --libs "${@:3}")
    # shellcheck disable=SC2086  # several flags
    quietly "${CXX:-c++}" -std=c++20 "game/$2.cpp" $flags ${CXX_LINKING:-} -o "$2"
}

case_pkg_config() {
    compile_with_pkg_config "$prefix" first_program larder
    compile_with_pkg_config "$prefix" every_module larder-builder larder-scene larder-unity larder-zip larder-live \
        larder-publish larder-team_cache larder-texture
    quietly ./every_module game/content pkg-config-pack
    expect_equal "$(./first_program pkg-config-pack hello.txt)" 6
}

# Each integration is the first include of its own test, where its library is at hand.
case_headers() {
    find "$prefix/include" -name '*.hpp' ! -path '*/integrations/*' ! -path '*/detail/*' -print0 |
        quietly xargs -0 -P "$(cores)" -I {} "${CXX:-c++}" -std=c++20 -fno-exceptions -fno-rtti -fsyntax-only \
            -Wall -Wextra -Wpedantic -Werror -I "$prefix/include" -include {} -x c++ /dev/null
}

case_packages() {
    quietly cpack --config "$build/CPackConfig.cmake" -B packages
    mkdir tarball
    tar -xf packages/larder-*.tar.gz -C tarball --strip-components=1
    pack_and_load_with tarball/bin/larder
    [[ -e /etc/debian_version ]] || return 0
    dpkg-deb --extract packages/larder_*.deb deb
    pack_and_load_with deb/usr/bin/larder
    [[ $(dpkg-deb --field packages/larder_*.deb Depends) == *libzstd1* ]] || die "the .deb does not ask for libzstd1"
    quietly ls deb/usr/share/{man/man1/larder.1*,bash-completion/completions/larder,larder/schemas}
}

# A game's own flags reach the libraries that Larder fetches, and decide which installed ones it can use.
case_own_flags() {
    quietly cmake -G Ninja -S "$root" -B flags -DLARDER_MODULES=pack -DLARDER_FETCH=ALWAYS \
        "-DLARDER_SOURCES=$LARDER_SOURCES" -DCMAKE_BUILD_TYPE=Debug "-DCMAKE_C_FLAGS=-march=native -Og -Werror"
    quietly cmake --build flags --parallel "$(cores)" --target larder_fetched_{xxhash,lz4,zstd}
    build_project game found-static "-DCMAKE_PREFIX_PATH=$prefix" -DCOMPONENTS=larder -DCMAKE_EXE_LINKER_FLAGS=-static
    pack_and_load_with "$prefix/bin/larder"
    expect_equal "$(found-static/first_program packed hello.txt)" 6
    CXX_LINKING=-static compile_with_pkg_config "$prefix" first_program larder
    expect_equal "$(./first_program packed hello.txt)" 6
}

# One build proves several things, to save time: FetchContent on a bare machine, a game that switches off exceptions
# and RTTI for all its code, and shared libraries that are then installed, moved and found.
case_fetch_content() {
    [[ -d ${LARDER_SOURCES:-} ]] || die "this test downloads nothing, so LARDER_SOURCES must name the libraries' sources"
    build_project game fetched "-DLARDER_URL=$(repository_url)" "-DLARDER_SOURCES=$LARDER_SOURCES" \
        "${bare_machine[@]}" "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti" -DBUILD_SHARED_LIBS=ON -DLARDER_INSTALL=ON \
        -DCMAKE_UNITY_BUILD=ON "-DLARDER_WERROR=${LARDER_WERROR:-OFF}"
    play_game fetched

    install_and_move fetched shared
    rm -rf fetched
    pack_and_load_with shared/bin/larder
    expect_failure "built without libcurl" shared/bin/larder pack game/content -o packed --cook-cache http://
    build_project game found-shared "-Dlarder_DIR=$(echo "$work"/shared/lib*/cmake/larder)" "${bare_machine[@]}"
    play_game found-shared
}

cp -R "$here/game" game
prefix=$work/static
install_and_move "$build" "$prefix"
package=$(echo "$prefix"/lib*/cmake/larder)

# These use the build that is there. The others compile libraries again.
quick=(find_package own_tool missing_parts runtime_libraries_alone pool_alone own_libraries pkg_config headers packages)
case $* in
    "") set -- "${quick[@]}" own_flags fetch_content ;;
    quick) set -- "${quick[@]}" ;;
esac
run_cases "$@"
