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

# Runs the function case_NAME for each name. The first failure ends the script.
run_cases() {
    local case start
    for case in "$@"; do
        start=$SECONDS
        "case_$case"
        echo "$case: passed in $((SECONDS - start)) s"
    done
    echo "$# passed, 0 failed"
}
