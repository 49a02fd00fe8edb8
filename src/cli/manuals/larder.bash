# shellcheck shell=bash
# Bash completion for larder. Where it offers nothing, the shell offers files.

_larder() {
    local word=$2 previous=$3 offers=""
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    local commands="pack ls load extract verify why dups diff graph report keygen publish fetch update"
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
            verify) offers="--strict --base --trust --channel --json" ;;
            why) offers="--limit --json" ;;
            graph) offers="--bundles --json" ;;
            report) offers="--output" ;;
            keygen) offers="--output --json" ;;
            publish) offers="--output --key --channel --shipped --keep --forget --min-release --jobs --json" ;;
            fetch) offers="--output --trust --channel --all --stable-names --json" ;;
            update) offers="--shipped --updates --trust --channel --dry-run --all --limit-rate --json" ;;
        esac
        case ${COMP_WORDS[1]} in
            keygen | publish | fetch | update) ;;
            pack) offers+=" --platform --allow-run --cook-cache" ;;
            *) offers+=" --updates --platform --allow-run --cook-cache" ;;
        esac
        offers+=" --help"
    fi
    COMPREPLY=()
    local offer
    for offer in $offers; do
        if [[ $offer == "$word"* ]]; then COMPREPLY+=("$offer"); fi
    done
}

complete -o default -F _larder larder
