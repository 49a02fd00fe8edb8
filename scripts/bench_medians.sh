#!/usr/bin/env bash
# Reduces the rows of several runs of the benchmarks to one for each figure: the row with the median ratio or value.
# Usage: bench_medians.sh runs.jsonl > medians.jsonl
set -euo pipefail

LC_ALL=C awk '
function number(key) { return match($0, "\"" key "\": [-+.e0-9]+") ? substr($0, RSTART + length(key) + 4) + 0 : 0 }
{
    name = $0
    gsub(/": [-+.e0-9]+/, "", name)
    if (!(name in runs)) order[++figures] = name
    found = /"peer":/ ? number("peer_seconds") / number("seconds") : number("value")
    for (at = ++runs[name]; at > 1 && figure[name, at - 1] > found; at--) {
        figure[name, at] = figure[name, at - 1]
        row[name, at] = row[name, at - 1]
    }
    figure[name, at] = found
    row[name, at] = $0
}
END { for (i = 1; i <= figures; i++) print row[order[i], int((runs[order[i]] + 1) / 2)] }' "$1"
