#!/usr/bin/env bash
# Plays a level of Debian's SuperTux, unmodified, from a Larder pack, with its data folder empty.
# Usage: xvfb-run -s '-screen 0 800x600x24' run.sh LARDER PRELOAD_LIBRARY WORK_FOLDER
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

larder=$(realpath "$1") preload=$(realpath "$2") work=$(realpath -m "$3")
game=/usr/games/supertux2 data=/usr/share/games/supertux2 level=welcome_antarctica.stl
game_id=""
trap '[[ -z $game_id ]] || kill -KILL "$game_id" 2>/dev/null' EXIT

# Debian's fonts are links that lead out of the folder, which a pack leaves out.
make_pack() {
    [[ -d $work/content ]] || { mkdir -p "$work" && cp -RLp "$data" "$work/content"; }
    # The game looks for a level that its command line names at the root of its search path.
    cp -p "$data/levels/world1/$level" "$work/content"
    quietly "$larder" pack "$work/content" -o "$work/pack" --codec lz4
    rm -rf "$work"/{empty,user} "$work/screenshot.png"
    mkdir "$work"/{empty,user}
}

# play [VARIABLE=VALUE...] [WRAPPER...]
play() {
    exec env HOME="$work/user" XDG_DATA_HOME="$work/user" ALSOFT_DRIVERS=null "$@" "$game" --datadir "$work/empty" \
        --userdir "$work/user" --renderer sdl --window --geometry 800x600 --show-pos "$work/empty/$level"
}

# wait_for WHAT COMMAND...
wait_for() {
    local tries
    for ((tries = 0; tries < 240; tries++)); do
        "${@:2}" && return
        kill -0 "$game_id" 2>/dev/null || die "the game ended before $1; see $work/game.log"
        sleep 0.5
    done
    die "waited in vain until $1; see $work/game.log"
}

# reads_of START counts the reads of files whose addresses start so.
reads_of() { grep -c "^from the pack: $1" "$work/game.log" || true; }

# was_read START COUNT holds once there have been more than COUNT.
was_read() { (($(reads_of "$1") > $2)); }

screen() { xwd -root -silent | xwdtopnm -quiet | pamdepth -quiet 255; }

# The level's title is on black, and the level itself is snow and sky.
shows_the_level() { (($(screen | pamsumm -mean -brief | cut -d. -f1) > 150)); }

leaves_the_title() {
    shows_the_level && return
    xdotool mousemove 400 300 keydown space sleep 0.3 keyup space sleep 1
    false
}

make_pack

(play timeout 60) >"$work/without.log" 2>&1 || true
grep -q "Couldn't open" "$work/without.log" || die "the game has its data even without the pack; see $work/without.log"

: >"$work/game.log"
(play LD_PRELOAD="$preload" LARDER_PACK="$work/pack") >>"$work/game.log" 2>&1 &
game_id=$!
disown
wait_for "it read the level" was_read "$level" 0
wait_for "it drew the level" leaves_the_title
wait_for "it played the music" was_read music/ 0

# Tux runs into the first enemy, and the game then reads the level again.
reads=$(reads_of "$level")
xdotool keydown Right sleep 1.5
screen | pnmtopng -quiet >"$work/screenshot.png"
wait_for "Tux met an enemy" was_read "$level" "$reads"

if grep -E "^larder: |Couldn't" "$work/game.log"; then die "the game could not read everything"; fi
say "SuperTux played with $(sort -u "$work/game.log" | grep -c '^from the pack') files from the pack."
say "See $work/screenshot.png"
