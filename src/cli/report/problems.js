// The Problems view: errors, warnings, references that do not resolve, and formats that were not read.

const problemCount = data.problems.length + data.warnings.length + data.errors.length;
const hasReferences = data.problems.length > 0 || assets.some((asset) => asset.needs.length + asset.links.length > 0);

/** @param {Problem} problem */
function describeOutcome({ resolved, allowed, meant = [] }) {
    const outcome =
        resolved === null
            ? [element("span", allowed ? "" : "bad", "not found")]
            : ["taken to mean ", assetLink(resolved)];
    const guesses = meant.flatMap((address, index) => [index === 0 ? "; did you mean " : " or ", assetLink(address)]);
    return element(
        "span",
        "",
        ...outcome,
        element("small", "", allowed ? " (allowed)" : ""),
        ...guesses,
        guesses.length > 0 ? "?" : "",
    );
}

/** Without it, "no problems" would pass for "all is well". */
function describeUnread() {
    if (data.unread.length === 0) return "";
    const patterns = data.unread.filter(({ extension }) => extension).slice(0, 3);
    const files = patterns.map(({ extension }) => JSON.stringify(`*${extension}`)).join(", ") || '"levels/*"';
    const example = ["[[scan]]", `files = [${files}]`, 'as = "paths"'].map((line) => element("div", "", line));
    return element(
        "div",
        "unread",
        section(
            "Formats that were not read",
            data.unread,
            ({ extension, files: count }) => [
                `${extension || "no extension"} `,
                element("small", "", counted(count, "file")),
            ],
            40,
        ),
        note(
            data.kind === "pack" ? "No reference in this pack comes from them. " : "",
            "If such files name others, a [[scan]] table in larder.toml finds those references:",
        ),
        element("pre", "", ...example),
    );
}

function problemsView() {
    /** @type {Column<Problem>[]} */
    const columns = [
        textColumn("File", (problem) => problem.from, assetLink),
        {
            title: "Reference",
            text: (problem) => problem.reference,
            cell: ({ reference, remark }) =>
                element("div", "", reference, element("div", "", element("small", "", remark ?? ""))),
        },
        { title: "Outcome", width: "40%", text: (problem) => problem.resolved ?? "", cell: describeOutcome },
    ];
    const references = () =>
        data.problems.length === 0
            ? note(
                  hasReferences
                      ? "Every reference that was found resolves."
                      : "No references were found, so none was checked.",
              )
            : table("problems", data.problems, columns, {
                  hint: "Search problems",
                  textOf: ({ from, reference, resolved, meant = [] }) =>
                      [from, reference, resolved, ...meant].join(" "),
                  summary: (rows) => `${counted(rows.length, "reference")} not resolved as written`,
              });
    return element(
        "div",
        "",
        section("Errors", data.errors, (text) => [element("span", "bad", text)]),
        section("Warnings", data.warnings, (text) => [text], 10),
        references(),
        describeUnread(),
    );
}
