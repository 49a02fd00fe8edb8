// What the command hands to other tools: its man page, its completions and its graphs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";
import { findProgram, larder, makeContent, run } from "./support.mjs";

const manual = (name) => fileURLToPath(new URL(path.posix.join("../../src/cli/manuals", name), import.meta.url));
const needs = (program) => ({ skip: findProgram(program) ? false : `${program} is not installed` });
const optionsIn = (text) => [...new Set(text.match(/--[a-z][a-z-]*/g))].filter((name) => name !== "--help").sort();
const lines = (text) => text.trim().split("\n");

const commands = [...larder("--help").matchAll(/^ {2}([a-z]+) {2}/gm)].map((match) => match[1]);
const optionsOf = new Map(
    commands.map((name) => [
        name,
        optionsIn(
            larder(name, "--help")
                .match(/^ {2}-.*/gm)
                .join(),
        ),
    ]),
);

/** `complete(line)` gives what the shell offers at the end of the line. */
function checkCompletions(complete) {
    const offered = (line) => lines(complete(line)).map((offer) => offer.split("\t")[0]);
    const first = offered("larder ").filter((word) => word !== "help" && !word.startsWith("-"));
    assert.deepEqual(first.sort(), [...commands].sort());
    for (const [name, options] of optionsOf) {
        assert.deepEqual(optionsIn(offered(`larder ${name} --`).join()), options, name);
    }
    assert.deepEqual(offered("larder pack --codec ").sort(), ["lz4", "none", "zstd"]);
}

test("bash completes every command and option", needs("bash"), () => {
    const script = `source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _larder larder "\${COMP_WORDS[COMP_CWORD]}" "\${COMP_WORDS[COMP_CWORD - 1]}"; printf '%s\\n' "\${COMPREPLY[@]}"`;
    checkCompletions((line) => run("bash", ["-c", script, "-", manual("larder.bash"), ...line.split(" ")]));
});

test("fish completes every command and option", needs("fish"), () => {
    const script = "source $argv[1]; complete --do-complete $argv[2]";
    checkCompletions((line) => run("fish", ["--no-config", "-c", script, manual("larder.fish"), line]));
});

// Zsh completes only at a terminal, so this stands in for its helpers, and sees what they are given.
test("zsh is told of every command and option", needs("zsh"), () => {
    const script = `_arguments() { [[ $1 == -C ]] && { state=$STATE; return 1 }; print -l -- $@ }
        _describe() { print -l -- \${\${(P)2}%%:*} }
        STATE=$2 words=($3); () { source $1 } $1`;
    const told = (state, name) => run("zsh", ["-fc", script, "-", manual("_larder"), state, name]);
    assert.deepEqual(lines(told("command", "")), commands);
    for (const [name, options] of optionsOf) assert.deepEqual(optionsIn(told("argument", name)), options, name);
});

test("the man page has every command and option", () => {
    const page = fs.readFileSync(manual("larder.1"), "utf8").replaceAll("\\-", "-");
    const sections = [...page.matchAll(/^\.SS larder (\w+)(.*?)(?=^\.S[SH])/gms)];
    const common = page.match(/^\.SH COOKING(.*?)^\.SH/ms)[1];
    assert.deepEqual(new Map(sections.map(([, name, text]) => [name, optionsIn(text + common)])), optionsOf);
});

test("the man page formats without a warning", needs("groff"), () => {
    const { stdout, stderr } = spawnSync("groff", ["-man", "-ww", "-Tutf8", manual("larder.1")], { encoding: "utf8" });
    assert.equal(stderr, "");
    assert.match(stdout, /inspect and check/);
});

test("Graphviz draws names as they are", needs("dot"), () => {
    const files = ['a" [color=red]; "b', "<b>&amp;", "node", "a:port", "caf\u00e9 -> x"];
    const stale = ["C:\\art\\N\\G\\", "&".repeat(4000)];
    const content = makeContent("names", {
        ...Object.fromEntries(files.map((name) => [`{in}/${name}`, name])),
        "list.json": stale.map((name) => ({ $link: name })),
    });
    const drawn = JSON.parse(run("dot", ["-Tjson"], larder("graph", content)));
    const labels = drawn.objects.flatMap((object) =>
        object._ldraw_.filter(({ op }) => op === "T").map(({ text }) => text),
    );
    const expected = [...files.map((name) => `{in}/${name}`), ...stale, "list.json", "{in}", "default"];
    assert.deepEqual(labels.sort(), expected.sort());
});
