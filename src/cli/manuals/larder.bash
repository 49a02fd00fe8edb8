# shellcheck shell=bash
# Bash completion for larder. Where it offers nothing, the shell offers files.

_larder() {
    local word=$2 previous=$3 offers=""
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    local commands="pack ls load extract verify why dups diff graph report"
    if ((COMP_CWORD == 1)); then
        offers="$commands help --help --version"
    elif [[ ${COMP_WORDS[1]} == help ]]; then
        offers=$commands
    elif [[ $previous == --codec ]]; then
        offers="zstd lz4 none"
    elif [[ $word == -* ]]; then
        case ${COMP_WORDS[1]} in
            pack) offers="--output --one-file --base --codec --jobs --config --strict --force --json" ;;
            ls | load) offers="--base --json" ;;
            dups | diff) offers="--json" ;;
            extract) offers="--output --json" ;;
            verify) offers="--strict --base --json" ;;
            why) offers="--limit --json" ;;
            graph) offers="--bundles --json" ;;
            report) offers="--output" ;;
        esac
        offers+=" --platform --allow-run --cook-cache --help"
    fi
    COMPREPLY=()
    local offer
    for offer in $offers; do
        if [[ $offer == "$word"* ]]; then COMPREPLY+=("$offer"); fi
    done
}

complete -o default -F _larder larder
