// The views that are tables: assets, duplicates, unused files and problems.

/** @type {<Row>(title: string, textOf: (row: Row) => string, cell?: (text: string) => Child) => Column<Row>} */
const textColumn = (title, text, cell = String) => ({ title, text, cell: (row) => cell(text(row)) });

/** @type {<Row>(title: string, number: (row: Row) => number, format: (value: number) => string) => Column<Row>} */
const numberColumn = (title, number, format) => ({ title, number, cell: (row) => format(number(row)) });

/** @type {(count: number) => string} */
const unlessZero = (count) => (count === 0 ? "" : withCommas(count));

function assetsView() {
    /** @type {Column<Asset>[]} */
    const columns = [
        textColumn("Address", (asset) => asset.address, assetLink),
        textColumn("Bundle", (asset) => asset.bundle.name, bundleLink),
        numberColumn("Size", (asset) => asset.size, formatSize),
        numberColumn("Needs", (asset) => asset.needs.length, unlessZero),
        numberColumn("Needed by", (asset) => asset.neededBy.length, unlessZero),
        numberColumn("Links", (asset) => asset.links.length, unlessZero),
        numberColumn("Linked from", (asset) => asset.linkedFrom.length, unlessZero),
    ];
    return table(assets, columns, {
        hint: "Search addresses and bundles",
        textOf: (asset) => `${asset.address} ${asset.bundle.name}`,
        summary: (rows) => `${counted(rows.length, "asset")} of ${formatSize(totalSize(rows))}`,
    });
}

/** @param {Waste} waste */
function describeWaste({ wasted, download_saving: saving }) {
    return formatSize(wasted) + (typeof saving === "number" ? ` (about ${formatSize(saving)} of download)` : "");
}

/** @param {DuplicateGroup} group */
function describeCopies(group) {
    const copies = pagedList(
        group.copies,
        ({ name, bundle, pulled_in_by: causes }) => {
            const cause = causes
                ? [element("small", "", " pulled in by "), pagedList(causes, (a) => [assetLink(a)], 3)]
                : [];
            return [assetLink(name), element("small", "", " in "), bundleLink(bundle), ...cause];
        },
        8,
    );
    const remarks = [
        group.class ? `${group.class}.` : "",
        group.movable ? "" : "It cannot be moved.",
        group.remedy ?? (group.wasted === 0 ? "Stored once, as they are in one bundle." : ""),
    ];
    return element("div", "", copies, element("small", "", remarks.join(" ").trim()));
}

/** @param {SharingProposal} proposal */
function describeProposal(proposal) {
    const title = `A bundle "${proposal.bundle}" would save ${describeWaste(proposal)}`;
    return [
        element(
            "details",
            "",
            element("summary", "", title),
            section("Move into it", proposal.move, (name) => [assetLink(name)]),
            section("Shared by", proposal.shared_by, (name) => [bundleLink(name)]),
        ),
    ];
}

function duplicatesView() {
    const { groups, proposals, advice } = data.duplicates;
    if (groups.length === 0) return note("Nothing is held more than once.");
    /** @type {Column<DuplicateGroup>[]} */
    const columns = [
        { title: "Same content", cell: describeCopies },
        numberColumn("Copies", (group) => group.copies.length, withCommas),
        numberColumn("Size", (group) => group.size, formatSize),
        { title: "Wasted", number: (group) => group.wasted, cell: describeWaste },
    ];
    const found = table(groups, columns, {
        hint: "Search duplicates",
        textOf: (group) => group.copies.map((copy) => `${copy.name} ${copy.bundle}`).join(" "),
        summary: (rows) =>
            `${counted(rows.length, "group")}, wasting ${formatSize(sum(rows, (group) => group.wasted))}`,
    });
    return element("div", "", advice ? note(advice) : "", section("Proposals", proposals, describeProposal), found);
}

function unusedView() {
    if (data.unused.length === 0) return note("No file is known to be unused.");
    /** @type {Column<ReportData["unused"][number]>[]} */
    const columns = [
        textColumn("Address", (file) => file.address, assetLink),
        textColumn("Packed", (file) => (assetAt.has(file.address) ? "yes" : "left out")),
        numberColumn("Size", (file) => file.size, formatSize),
    ];
    const found = table(data.unused, columns, {
        hint: "Search unused files",
        textOf: (file) => file.address,
        summary: (rows) => `${counted(rows.length, "file")} of ${formatSize(totalSize(rows))}`,
    });
    const reason =
        data.kind === "pack"
            ? 'These are in the bundle "default", and no other bundle refers to them.'
            : "No bundle names these or refers to them.";
    return element("div", "", note(`${reason} Code may still load them by name.`), found);
}

/** @param {ReportData["problems"][number]} problem */
function describeOutcome({ resolved, allowed }) {
    const outcome =
        resolved === null
            ? [element("span", allowed ? "" : "bad", "not found")]
            : ["taken to mean ", assetLink(resolved)];
    return element("span", "", ...outcome, element("small", "", allowed ? " (allowed)" : ""));
}

const problemCount = data.problems.length + data.warnings.length + data.errors.length;

function problemsView() {
    if (problemCount === 0) return note("Every reference resolves.");
    /** @type {Column<ReportData["problems"][number]>[]} */
    const columns = [
        textColumn("File", (problem) => problem.from, assetLink),
        textColumn("Reference", (problem) => problem.reference),
        { title: "Outcome", text: (problem) => problem.resolved ?? "", cell: describeOutcome },
    ];
    const references =
        data.problems.length === 0
            ? ""
            : table(data.problems, columns, {
                  hint: "Search problems",
                  textOf: (problem) => `${problem.from} ${problem.reference}`,
                  summary: (rows) => `${counted(rows.length, "reference")} not resolved as written`,
              });
    return element(
        "div",
        "",
        section("Errors", data.errors, (text) => [element("span", "bad", text)]),
        section("Warnings", data.warnings, (text) => [text]),
        references,
    );
}
