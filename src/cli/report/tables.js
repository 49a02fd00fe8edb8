// The views that list assets, duplicates and unused files.

/** @type {(cooked: Cooked) => string} */
const describeCooking = ({ cooker, format }) => (format ? `${format}, by ${cooker}` : `by ${cooker}`);

/** @param {Asset} asset */
function addressCell({ address, keys, labels }) {
    const alias = keys[0] === shortName(address) ? undefined : keys[0];
    if (alias === undefined && labels.length === 0) return assetLink(address);
    const others = element("div", "", element("small", "", alias === undefined ? "" : `${alias} `), labelList(labels));
    return element("div", "", assetLink(address), others);
}

function assetsView() {
    /** @type {Column<Asset>[]} */
    const cooking = [
        { ...textColumn("Cooked", ({ cooked }) => cooked?.format || cooked?.cooker || ""), width: "76px" },
        {
            title: "Source",
            unit: "file",
            width: "80px",
            number: ({ cooked }) => cooked?.source_size ?? 0,
            cell: ({ cooked }) => (cooked?.source_size ? formatSize(cooked.source_size) : ""),
        },
    ];
    /** @type {Column<Asset>[]} */
    const loading = [sizeColumn("With all it needs", (asset) => asset.total ?? 0)];
    /** @type {Column<Asset>[]} */
    const links = [
        countColumn("Links", (asset) => asset.links.length),
        countColumn("Linked from", (asset) => asset.linkedFrom.length),
    ];
    /** @type {Column<Asset>[]} */
    const columns = [
        { title: "Address", text: (asset) => asset.address, cell: addressCell },
        {
            ...textColumn("Bundle", (asset) => asset.bundle.name, bundleLink),
            width: data.assets.cooked ? "19%" : "22%",
        },
        ...(data.assets.cooked ? cooking : []),
        sizeColumn(ownSizeTitle, (asset) => asset.size),
        ...(data.assets.totals ? loading : []),
        countColumn("Needs", (asset) => asset.needs.length),
        countColumn("Needed by", (asset) => asset.neededBy.length),
        ...(assets.some((asset) => asset.links.length > 0) ? links : []),
    ];
    return table("assets", assets, columns, {
        hint: `Search addresses${assets.some((asset) => asset.labels.length > 0) ? ", labels" : ""} and bundles`,
        textOf: ({ address, bundle, keys, labels, type, cooked }) =>
            [
                address,
                bundle.name,
                ...keys,
                ...labels,
                data.assets.classes ? type : "",
                cooked ? `cooked ${describeCooking(cooked)}` : "",
            ].join(" "),
        summary: (rows) =>
            counted(rows.length, "asset") + (data.kind === "unity" ? "" : `, ${uncompressed(totalSize(rows))}`),
    });
}

/** @type {(waste: Waste) => string} */
const describeSaving = ({ download_saving: saving }) =>
    typeof saving === "number" ? `about ${formatSize(saving)} of download` : "";

/** @param {DuplicateGroup} group */
function describeCopies(group) {
    const copies = pagedList(
        group.copies,
        ({ name, bundle, pulled_in_by: causes }) => {
            const what = group.subject && !assetAt.has(name) ? [] : [assetLink(name)];
            const cause = causes
                ? [element("small", "", " pulled in by"), pagedList(causes, (address) => [assetLink(address)], 3)]
                : [];
            return [...what, element("small", "", " in "), bundleLink(bundle), ...cause];
        },
        group.subject ? 3 : 8,
    );
    const remarks = [
        group.movable ? "" : "It cannot be moved.",
        group.remedy ?? (group.wasted === 0 ? "Stored once, as they are in one bundle." : ""),
    ];
    const subject = group.subject ? element("strong", "", group.subject) : "";
    return element("div", "", subject, element("div", "", element("small", "", remarks.join(" ").trim())), copies);
}

/** @param {SharingProposal} proposal */
function describeProposal(proposal) {
    const savings = [uncompressed(proposal.wasted), describeSaving(proposal)].filter(Boolean).join(", ");
    return [
        element(
            "details",
            "",
            element("summary", "", `A bundle "${proposal.bundle}" would save ${savings}`),
            section("Move into it", proposal.move, (name) => [assetLink(name)]),
            section("Shared by", proposal.shared_by, (name) => [bundleLink(name)]),
        ),
    ];
}

function duplicatesView() {
    const { groups, proposals, advice } = data.duplicates;
    if (groups.length === 0) return note("Nothing is held more than once.");
    /** @type {Column<DuplicateGroup>} */
    const byClass = { ...textColumn("Class", (group) => group.class ?? ""), width: "130px" };
    /** @type {Column<DuplicateGroup>} */
    const download = {
        title: "Wasted download",
        unit: "estimated",
        width: "96px",
        number: (group) => group.download_saving ?? 0,
        cell: ({ download_saving: saving }) => (typeof saving === "number" ? formatSize(saving) : ""),
    };
    /** @type {Column<DuplicateGroup>[]} */
    const columns = [
        { title: "Same content", text: (group) => group.subject ?? group.copies[0].name, cell: describeCopies },
        ...(groups.some((group) => group.class) ? [byClass] : []),
        countColumn("Copies", (group) => group.copies.length),
        sizeColumn("Size", (group) => group.size),
        sizeColumn("Wasted", (group) => group.wasted),
        ...(groups.some(describeSaving) ? [download] : []),
    ];
    const found = table("duplicates", groups, columns, {
        hint: columns.includes(byClass) ? "Search names, classes and bundles" : "Search duplicates",
        textOf: ({ subject, class: type, copies }) =>
            [subject, type, ...copies.flatMap((copy) => [copy.name, copy.bundle, ...(copy.pulled_in_by ?? [])])].join(
                " ",
            ),
        summary: (rows) =>
            `${counted(rows.length, "group")}, wasting ${uncompressed(sum(rows, (group) => group.wasted))}`,
    });
    return element("div", "", advice ? note(advice) : "", section("Proposals", proposals, describeProposal, 5), found);
}

function unusedView() {
    if (data.unused.length === 0) return note("No file is known to be unused.");
    /** @type {Column<ReportData["unused"][number]>[]} */
    const columns = [
        textColumn("Address", (file) => file.address, assetLink),
        { ...textColumn("Packed", (file) => (assetAt.has(file.address) ? "yes" : "left out")), width: "90px" },
        sizeColumn("Size", (file) => file.size),
    ];
    const found = table("unused", data.unused, columns, {
        hint: "Search unused files",
        textOf: (file) => file.address,
        summary: (rows) => `${counted(rows.length, "file")}, ${uncompressed(totalSize(rows))}`,
    });
    const reason =
        data.kind === "pack"
            ? 'These are in the bundle "default", and no other bundle refers to them.'
            : "No bundle names these or refers to them.";
    const doubt = data.unread.length > 0 ? ", and so may the formats that were not read, which Problems lists" : "";
    return element("div", "", note(`${reason} Code may still load them by name${doubt}.`), found);
}
