# shellcheck shell=bash
# What Debian's binary packages do not give: toolchains from conda-forge, and libraries' sources. All of it is kept in
# one folder, which checkouts may share.
tools=${LARDER_TOOLS:-$PWD/build/tools}

conda_packages_for() {
    case $1 in
        emscripten) echo emscripten=4.0.9 ;;
        binaryen) echo 'binaryen>=121' ;; # The one that comes with Emscripten fails at -Os.
        zig) echo zig=0.15.2 ;;
        entt) echo entt ;;
        fmt) echo fmt=12.2.0 ;;
        packaging) echo conan actionlint vcpkg mypy ruff ;;
        newest) echo gxx_linux-64 cmake ninja pkg-config zstd lz4-c xxhash tomlplusplus pugixml nlohmann_json \
            libutf8proc liblzma-devel yaml-cpp cli11 fmt gtest entt sdl2 sdl3 imgui libcurl libdeflate zlib libsodium ;;
    esac
}

# provide NAME RECIPE COMMAND... runs COMMAND to fill $tools/NAME, unless that was done before for the same RECIPE.
provide() (
    local folder=$tools/$1
    mkdir -p "$tools"
    exec 9>"$folder.lock"
    if command -v flock >/dev/null; then flock 9; fi
    [[ -d $folder && $(cat "$folder.recipe" 2>/dev/null) == "$2" ]] && exit
    say "Preparing $folder"
    rm -rf "$folder" "$folder.recipe"
    "${@:3}"
    echo "$2" >"$folder.recipe"
)

# Installs each named set of conda-forge's packages in $tools/NAME.
need_conda() {
    local name packages
    for name in "$@"; do
        read -ra packages <<<"$(conda_packages_for "$name")"
        provide "$name" "${packages[*]}" create_conda_prefix "$tools/$name" "${packages[@]}"
    done
}

create_conda_prefix() {
    command -v micromamba >/dev/null || die "this needs micromamba, to install ${*:2} from conda-forge"
    quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}

# Debian 12 has no EnTT, which is a peer of the pools and the engine of the scenes' benchmarks.
use_entt() {
    [[ -z ${EnTT_ROOT:-} && ! -d /usr/include/entt && ! -d /usr/local/include/entt ]] || return 0
    if command -v micromamba >/dev/null; then
        need_conda entt
        export EnTT_ROOT=$tools/entt
    else
        say "EnTT was not found, so its rows and the scenes' are left out. Set EnTT_ROOT, or install micromamba."
    fi
}

use_zig() {
    need_conda zig
    export LARDER_ZIG=$tools/zig/bin/zig ZIG_GLOBAL_CACHE_DIR=$tools/zig-cache ZIG_LOCAL_CACHE_DIR=$tools/zig-cache
}

# An Emscripten that is on the PATH is used as it is.
use_emscripten() {
    if ! command -v em-config >/dev/null; then
        need_conda emscripten binaryen
        export PATH=$PATH:$tools/emscripten/bin EM_BINARYEN_ROOT=$tools/binaryen
    fi
    EMSCRIPTEN=$(em-config EMSCRIPTEN_ROOT)
    export EMSCRIPTEN
}

# debian_sources FOLDER NAME=PACKAGE... fills FOLDER from the source packages of Debian 13, whose releases are the ones
# that cmake/fetch/releases.cmake pins. The system's own apt settings are left as they are.
debian_sources() {
    local folder=$1 work=$1/apt pair name package archive apt
    grep -qsx ID=debian /etc/os-release || die "only Debian has these sources; see LARDER_SOURCES in docs/developing.md"
    private_apt "$work" deb-src trixie
    for pair in "${@:2}"; do
        name=${pair%=*} package=${pair#*=}
        (cd "$work" && quietly "${apt[@]}" source --download-only --tar-only --only-source "$package")
        archive=$(echo "$work/$package"_*.orig.tar.?z)
        # An archive that Debian left as it was goes through the hash check. One that it repacked cannot.
        if grep -q "$(sha256sum <"$archive" | cut -d' ' -f1)" cmake/fetch/releases.cmake; then
            mv "$archive" "$folder/$name.tar.${archive##*.}"
        else
            mkdir "$folder/$name"
            tar -xf "$archive" -C "$folder/$name" --strip-components=1
        fi
    done
    rm -rf "$work"
}

fetch_library_sources() {
    debian_sources "$@"
    # Larder uses only the headers of these three, so installed ones are their source. Debian's fmt is older than the
    # pin, and serves where conda-forge is out of reach.
    local headers=/usr/include
    if command -v micromamba >/dev/null; then
        need_conda fmt
        headers=$tools/fmt/include
    fi
    mkdir -p "$1"/{fmt,tomlplusplus}/include
    cp -RL /usr/include/stb "$1/stb"
    cp -R /usr/include/toml++ "$1/tomlplusplus/include"
    cp -R "$headers/fmt" "$1/fmt/include"
}

# Sets LARDER_SOURCES, unless the user has, to the sources that the tests build in place of downloads.
use_library_sources() {
    [[ -z ${LARDER_SOURCES:-} ]] || return 0
    local packages=(zstd=libzstd lz4=lz4 xxhash=xxhash utf8proc=utf8proc lzma=xz-utils pugixml=pugixml
        json=nlohmann-json3 yaml=yaml-cpp cli11=cli11 gtest=googletest deflate=libdeflate zlib=zlib sodium=libsodium)
    need sources
    export LARDER_SOURCES=$tools/sources
    provide sources "${packages[*]}" fetch_library_sources "$LARDER_SOURCES" "${packages[@]}"
}

# The sources of the demo's libraries, which are compiled with it for the web.
use_web_libraries() {
    local packages=(sdl2=libsdl2 imgui=imgui stb=libstb)
    export LARDER_WEB_LIBRARIES=$tools/web-libraries
    provide web-libraries "${packages[*]}" debian_sources "$LARDER_WEB_LIBRARIES" "${packages[@]}"
}
