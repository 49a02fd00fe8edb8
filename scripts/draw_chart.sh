#!/usr/bin/env bash
# Draws each benchmark that has a speed target as a bar, against its closest peer.
# Usage: draw_chart.sh bench.jsonl > chart.svg
set -euo pipefail

LC_ALL=C awk '
function number(key) { return match($0, "\"" key "\": [-+.e0-9]+") ? substr($0, RSTART + length(key) + 4) + 0 : 0 }
function text(key,    value) {
    match($0, "\"" key "\": \"[^\"]*\"")
    value = substr($0, RSTART + length(key) + 5, RLENGTH - length(key) - 6)
    gsub(/&/, "\\&amp;", value)
    gsub(/</, "\\&lt;", value)
    return value
}
function x_of(ratio) { return left + log(ratio) / log(10) * decade }
function label(x, y, style, words) { printf "<text x=\"%.1f\" y=\"%d\" %s>%s</text>\n", x, y, style, words }

number("target") > 0 {
    found = number("peer_seconds") / number("seconds")
    if (text("work") != work[rows]) rows++
    else if (found >= ratio[rows]) next
    work[rows] = text("work")
    peer[rows] = text("peer")
    target[rows] = number("target")
    ratio[rows] = found
}

END {
    left = 380; decade = 150; top = 56; pitch = 22; bottom = top + rows * pitch
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 960 %d\" font-family=\"sans-serif\"", bottom + 12
    print " font-size=\"12\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
    label(12, 22, "font-size=\"14\" font-weight=\"bold\"", "How many times faster Larder is. The mark is the target.")
    ticks = split("1 2 5 10 20 50 100 200", tick)
    for (i = 1; i <= ticks; i++) {
        printf "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/>\n", x_of(tick[i]), top - 4, bottom
        label(x_of(tick[i]), top - 10, "text-anchor=\"middle\" fill=\"#666\"", tick[i] "×")
    }
    for (i = 1; i <= rows; i++) {
        y = top + (i - 1) * pitch
        printf "<path d=\"M%d %dH%.1f\" stroke-width=\"14\" stroke=\"%s\"/>\n", left, y + 10, x_of(ratio[i]),
            (ratio[i] >= target[i] ? "#3b82c4" : "#e08a2e")
        printf "<path d=\"M%.1f %dv20\" stroke-width=\"2\" stroke=\"#222\"/>\n", x_of(target[i]), y
        label(left - 14, y + 14, "text-anchor=\"end\"", work[i])
        label(x_of(ratio[i] > target[i] ? ratio[i] : target[i]) + 6, y + 14, "",
            sprintf(ratio[i] < 10 ? "%.2f×" : "%.0f×", ratio[i]) " <tspan fill=\"#666\">" peer[i] "</tspan>")
    }
    print "</svg>"
}' "$1"
