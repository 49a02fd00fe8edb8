# shellcheck shell=bash
# Helpers for ./dev and the scripts that it runs.

say() { printf '%s\n' "$*" >&2; }

die() {
    say "error: $*"
    exit 1
}

cores() { echo "${LARDER_JOBS:-$(getconf _NPROCESSORS_ONLN)}"; }

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) && return
    say "$output"
    die "this failed: $*"
}
