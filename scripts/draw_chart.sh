#!/usr/bin/env bash
# Draws a bar for each benchmark that has a speed target or that Larder loses, against the strongest of all its peers.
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

/"peer":/ {
    name = text("work")
    found = number("peer_seconds") / number("seconds")
    if (!(name in ratio)) order[++works] = name
    if (number("target") > 0) aimed[name] = 1
    if (name in ratio && found >= ratio[name]) next
    ratio[name] = found
    peer[name] = text("peer")
    target[name] = number("target")
}

END {
    for (i = 1; i <= works; i++) if (order[i] in aimed || ratio[order[i]] < 1) work[++rows] = order[i]
    left = 540; decade = 140; top = 72; pitch = 20; bottom = top + rows * pitch
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 1080 %d\" font-family=\"sans-serif\"", bottom + 12
    print " font-size=\"12\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>"
    label(12, 22, "font-size=\"14\" font-weight=\"bold\"", "How many times faster Larder is than the strongest peer")
    label(12, 40, "fill=\"#666\"", "Orange bars are losses. A black mark is the target against that peer.")
    ticks = split("0.1 0.2 0.5 1 2 5 10 20 50 100 200", tick)
    for (i = 1; i <= ticks; i++) {
        printf "<path d=\"M%.1f %dV%d\" stroke=\"#ddd\"/>\n", x_of(tick[i]), top - 4, bottom
        label(x_of(tick[i]), top - 10, "text-anchor=\"middle\" fill=\"#666\"", tick[i] "×")
    }
    for (i = 1; i <= rows; i++) {
        name = work[i]
        y = top + (i - 1) * pitch
        printf "<path d=\"M%d %dH%.1f\" stroke-width=\"13\" stroke=\"%s\"/>\n", left, y + 10, x_of(ratio[name]),
            (ratio[name] >= 1 ? "#3b82c4" : "#e08a2e")
        if (target[name] > 0) printf "<path d=\"M%.1f %dv18\" stroke-width=\"2\" stroke=\"#222\"/>\n", x_of(target[name]), y + 1
        label(x_of(0.1) - 8, y + 14, "text-anchor=\"end\"", name)
        end = ratio[name] > target[name] ? ratio[name] : target[name]
        label(x_of(end > 1 ? end : 1) + 6, y + 14, "",
            sprintf(ratio[name] < 10 ? "%.2f×" : "%.0f×", ratio[name]) " <tspan fill=\"#666\">" peer[name] "</tspan>")
    }
    print "</svg>"
}' "$1"
