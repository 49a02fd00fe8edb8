# shellcheck shell=bash
# What each job needs, by Debian's names, and how to get it.

packages_for() {
    case $1 in
        build) echo g++ cmake ninja-build pkg-config libzstd-dev liblz4-dev libxxhash-dev libtomlplusplus-dev \
            libpugixml-dev nlohmann-json3-dev libutf8proc-dev liblzma-dev libyaml-cpp-dev libcli11-dev libfmt-dev \
            libstb-dev libdeflate-dev zlib1g-dev libsodium-dev libgtest-dev ;;
        http) has_curl_headers || echo libcurl4-openssl-dev ;;
        demo) echo libsdl2-dev libimgui-dev ;;
        demo-generator) echo libpng-dev libvorbis-dev ;;
        optional-tests) echo libtinygltf-dev chromium fonts-liberation nodejs graphviz zsh fish groff-base \
            nginx-light openssl libegl-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri libphysfs-dev ;;
        npm) echo npm ;;
        clang) echo clang-19 libclang-rt-19-dev lld-19 llvm-19 ;;
        format) echo clang-format-19 ;;
        lint) echo clang-19 lld-19 clang-tidy-22 shellcheck node-typescript ;;
        bench) echo xdelta3 casync nginx-light openssl libphysfs-dev libzip-dev zip libboost-dev libplf-colony-dev ;;
        supertux) echo libphysfs-dev supertux xvfb xauth xdotool x11-apps netpbm ;;
        install) echo git dpkg-dev file ;;
        sources) echo debian-archive-keyring xz-utils ;;
        libc++) echo clang-19 lld-19 libc++-19-dev libc++abi-19-dev ;;
        windows) echo g++-mingw-w64-x86-64-posix llvm-19 clang-22 lld-22 wine wine64 ;;
        arm) echo g++-aarch64-linux-gnu libc6-armhf-cross llvm-19 qemu-user ;;
        apple) echo llvm-19 file ;;
        web) echo nodejs ;;
        browser) echo chromium ;;
        *) die "there is no group of packages named '$1'" ;;
    esac
}

# Debian's builds of libcurl's headers exclude each other, and any will do.
has_curl_headers() { compgen -G '/usr/include/*/curl/curl.h' >/dev/null; }

have_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs what the named groups lack.
need() {
    local group names package wanted=() missing=()
    for group in "$@"; do
        names=$(packages_for "$group") || exit
        for package in $names; do wanted+=("$package"); done
    done
    if ! have_apt; then
        say "This needs your system's equivalents of these Debian packages: ${wanted[*]}"
        return
    fi
    for package in "${wanted[@]}"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

install_packages() {
    local package offered=()
    say "Installing $*"
    ((EUID == 0)) || sudo -v || die "install these packages as root, then try again"
    # One unreachable source is no reason to stop: the install says if it matters.
    as_root apt-get update -qq >/dev/null 2>&1 || true
    for package in "$@"; do
        if [[ $(LC_ALL=C apt-cache policy "$package") == *"Candidate: "[0-9]* ]]; then
            offered+=("$package")
        else
            say "This system does not offer $package; going on without it."
        fi
    done
    ((${#offered[@]} == 0)) || quietly as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${offered[@]}"
}

# Unpacks two games' content into FOLDER/supertux and FOLDER/neverball.
fetch_bench_data() {
    local folder=$1 game work
    for game in supertux neverball; do
        [[ -d $folder/$game ]] && continue
        have_apt || die "put the data folder of Debian's package $game-data at $folder/$game"
        say "Downloading $game-data into $folder/$game"
        mkdir -p "$folder"
        work=$(mktemp -d "$folder/download.XXXXXX")
        [[ $(apt-cache show "$game-data" 2>/dev/null) ]] || quietly as_root apt-get update
        (cd "$work" && quietly apt-get download "$game-data" && dpkg -x ./*.deb .)
        mv "$work/usr/share/games/$game"* "$folder/$game"
        rm -rf "$work"
    done
}

# private_apt FOLDER TYPE RELEASE... lists Debian's RELEASEs in FOLDER, and sets the caller's array `apt` to an apt-get
# that uses only those. TYPE is deb or deb-src. The system's own settings are left as they are.
private_apt() {
    local work=$1 release
    mkdir -p "$work"/{lists/partial,parts}
    for release in "${@:3}"; do
        apt-get indextargets --format "$2 \$(REPO_URI) $release main" 'Created-By: Packages' 'Label: Debian'
    done | sort -u >"$work/sources.list"
    [[ -s $work/sources.list ]] || die "apt has no list of Debian's packages; run apt-get update"
    apt=(apt-get -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
        -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work")
    quietly "${apt[@]}" update
}

# Unpacks two releases of two games into FOLDER/GAME/old and FOLDER/GAME/new.
fetch_bench_pairs() {
    local folder=$1 pair game package old new side work apt
    for pair in supertux:supertux-data:bullseye:bookworm freedoom:freedoom:bookworm:trixie; do
        IFS=: read -r game package old new <<<"$pair"
        [[ -d $folder/$game ]] && continue
        grep -qsx ID=debian /etc/os-release || { say "Only Debian has the releases of $game to patch." && continue; }
        say "Downloading two releases of $package into $folder/$game"
        mkdir -p "$folder"
        work=$(mktemp -d "$(cd "$folder/.." && pwd)/download.XXXXXX")
        private_apt "$work" deb "$old" "$new"
        mkdir "$work/$game"
        for side in old new; do
            (mkdir "$work/$side" && cd "$work/$side" && quietly "${apt[@]}" download "$package/${!side}" && dpkg -x ./*.deb .)
            mv "$work/$side"/usr/share/games/* "$work/$game/$side"
        done
        # Links lead into other packages, and SuperTux 0.6.2 has two names that differ only in letter case.
        find "$work/$game" -type l -delete
        rm -f "$work/$game/old/images/engine/fonts/greek/Shadow-small.png"
        mv "$work/$game" "$folder/$game"
        rm -rf "$work"
    done
}
