#!/usr/bin/env bash
# The life of a live game, with the commands that a team would run.
# Usage: update.sh LARDER GAME FOLDER [GAME'S OPTION...]. It works in FOLDER/update, and cooks into FOLDER/cooked.
set -euo pipefail
command=$1 game=$2 folder=$3
content=$(cd "$(dirname "${BASH_SOURCE[0]}")/content" && pwd)

heading() { printf '\n== %s\n' "$1"; }

larder() {
    echo "\$ larder $*"
    "$command" "$@"
}

pack() { larder pack content -o release.pack --platform desktop --cook-cache ../cooked; }

rm -rf "$folder/update"
mkdir -p "$folder/update"
cd "$folder/update"
cp -R "$content" content

heading "Publish the game, and ship it without its second level"
larder keygen -o keys
pack
larder publish release.pack -o site --key keys/larder.key --shipped
larder fetch site -o shipped.pack --trust keys/public.txt

heading "The game starts. Its site is a folder here, read as slowly as a poor connection"
"$game" --live . --autopilot "${@:4}" | while IFS= read -r line; do
    echo "$line"
    [[ $line == "Downloaded the level"* ]] || continue
    heading "Publish a changed ship while the game runs"
    sed 's/"scale": 0.45/"scale": 0.8, "tint": "#ff8270"/' "$content/ships/fighter.prefab" >content/ships/fighter.prefab
    pack
    larder publish release.pack -o site --key keys/larder.key
    heading "The game downloads the patch as it plays, and switches to it in the menu"
done
