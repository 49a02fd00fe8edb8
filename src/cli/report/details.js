// The panel that tells of the selected asset or bundle. It is always there, so that selecting moves nothing.

/** @typedef {[string, Child] | false | undefined} Fact */

/** @param {Fact[]} facts */
function factList(facts) {
    const rows = facts.flatMap((fact) => (fact ? [element("dt", "", fact[0]), element("dd", "", fact[1])] : []));
    return element("dl", "", ...rows);
}

/** @type {(title: string, members: Asset[]) => Child} */
const assetSection = (title, members) =>
    section(title, members, (asset) => [
        assetLink(asset.address),
        " ",
        element("small", "", formatSize(loadedSize(asset))),
    ]);

/** @type {(title: string, members: Bundle[]) => Child} */
const bundleSection = (title, members) => section(title, members, (bundle) => [bundleLink(bundle.name)]);

/**
 * What `next` leads to only by way of something else.
 * @type {<T>(start: T, next: (item: T) => T[]) => T[]}
 */
const reachedIndirectly = (start, next) => {
    const direct = new Set(next(start));
    return reachedFrom(start, next).filter((item) => !direct.has(item));
};

/** @type {(bundle: Bundle) => Bundle[]} */
const withDependencies = (bundle) => [bundle, ...reachedFrom(bundle, (other) => other.dependencies)];

/** @type {(members: Asset[]) => Asset[]} */
const largestAssetsFirst = (members) => [...members].sort((left, right) => loadedSize(right) - loadedSize(left));

const listedSizesNote = () =>
    note(`Sizes in the lists are uncompressed${data.assets.totals ? ", with all that each asset needs" : ""}.`);

/** @param {Asset} asset */
function assetFacts(asset) {
    const { cooked, keys, labels } = asset;
    const loaded = [asset, ...reachedFrom(asset, (other) => other.needs)];
    // Unity opens every bundle that the asset's own depends on. A pack opens only those that it reads from.
    const opened =
        data.kind === "unity" ? withDependencies(asset.bundle) : [...new Set(loaded.map((other) => other.bundle))];
    const needs =
        asset.total === undefined
            ? `${uncompressed(totalSize(loaded))}, in ${counted(loaded.length, "asset")}`
            : uncompressed(asset.total);
    return factList([
        keys.length > 0 && ["Also loads as", element("div", "", ...keys.map((key) => element("div", "", key)))],
        labels.length > 0 && ["Labels", labelList(labels)],
        data.assets.classes && ["Class", asset.type],
        cooked && ["Cooked", describeCooking(cooked)],
        cooked && cooked.source_size > 0 && ["Source file", formatSize(cooked.source_size)],
        [ownSizeTitle, uncompressed(asset.size)],
        ["Bundle", bundleLink(asset.bundle.name)],
        ["With all it needs", needs],
        isBuilt && ["Opens", `${counted(opened.length, "bundle")}, ${onDisk(totalSize(opened))}`],
    ]);
}

/** @param {Asset} asset */
function assetDetails(asset) {
    /** @param {DuplicateCopy} copy */
    const isThis = (copy) => (copy.address ?? copy.name) === asset.address;
    const copies = data.duplicates.groups.find((group) => group.copies.some(isThis))?.copies ?? [];
    const problems = data.problems.filter((problem) => problem.from === asset.address);
    const referrers = asset.neededBy.length + asset.linkedFrom.length;
    return [
        element("h2", "", asset.address),
        assetFacts(asset),
        section("Problems", problems, (problem) => [
            element("div", "", `${problem.reference}: `, describeOutcome(problem)),
        ]),
        assetSection("Needs", asset.needs),
        assetSection(
            "Needs indirectly",
            reachedIndirectly(asset, (other) => other.needs),
        ),
        assetSection("Links to", asset.links),
        assetSection("Needed by", asset.neededBy),
        assetSection(
            "Needed indirectly by",
            reachedIndirectly(asset, (other) => other.neededBy),
        ),
        assetSection("Linked from", asset.linkedFrom),
        section(
            "Same content as",
            copies.filter((copy) => !isThis(copy)),
            (copy) => [assetLink(copy.address ?? copy.name)],
        ),
        referrers === 0 ? note("No other asset refers to it.") : "",
        referrers + asset.needs.length + asset.links.length > 0 ? listedSizesNote() : "",
    ];
}

/** @param {Bundle} bundle */
function bundleDetails(bundle) {
    const all = withDependencies(bundle);
    const total = isBuilt ? onDisk(totalSize(all)) : uncompressed(sum(all, (other) => other.content));
    return [
        element("h2", "", bundle.name),
        factList([
            bundle.file !== null && ["File", bundle.file],
            bundle.file !== null && ["Size", onDisk(bundle.size)],
            data.kind !== "unity" && ["Content", uncompressed(bundle.content)],
            ["With dependencies", `${total}, in ${counted(all.length, "bundle")}`],
        ]),
        bundleSection("Depends on", bundle.dependencies),
        bundleSection(
            "Depends indirectly on",
            reachedIndirectly(bundle, (other) => other.dependencies),
        ),
        bundleSection("Used by", bundle.dependants),
        bundleSection(
            "Used indirectly by",
            reachedIndirectly(bundle, (other) => other.dependants),
        ),
        assetSection("Assets", largestAssetsFirst(bundle.assets)),
        bundle.assets.length > 0 ? listedSizesNote() : "",
    ];
}

/** What the panel holds while nothing is selected. */
function overview() {
    /** @type {(title: string, items: Child[][]) => Child} */
    const leaders = (title, items) =>
        items.length === 0
            ? ""
            : element(
                  "section",
                  "",
                  element("h3", "", title),
                  pagedList(items, (item) => item),
              );
    const largestBundles = [...bundles].sort((left, right) => shownSize(right) - shownSize(left)).slice(0, 5);
    return [
        element("p", "hint", "Select an asset or a bundle to see what it needs, and what needs it."),
        leaders(
            `Largest bundles, ${isBuilt ? "on disk" : "uncompressed"}`,
            largestBundles.map((bundle) => [
                bundleLink(bundle.name),
                element("small", "", formatSize(shownSize(bundle))),
            ]),
        ),
        leaders(
            `Largest assets, uncompressed${data.assets.totals ? " with all they need" : ""}`,
            largestAssetsFirst(assets)
                .slice(0, 10)
                .map((asset) => [assetLink(asset.address), element("small", "", formatSize(loadedSize(asset)))]),
        ),
    ];
}

/** Selecting takes the keyboard to the panel, and Escape takes it back to where it was. */
function detailsPanel() {
    const panel = Object.assign(element("aside"), { tabIndex: -1 });
    panel.setAttribute("aria-label", "Details");
    const close = button("close", "×", () => select({}));
    close.setAttribute("aria-label", "Clear the selection");
    /** @type {Child[] | undefined} */
    let idle;
    watch(selectionKeys, (place) => {
        const { asset, bundle } = selection(place);
        if (asset) panel.replaceChildren(close, ...assetDetails(asset));
        else if (bundle) panel.replaceChildren(close, ...bundleDetails(bundle));
        else panel.replaceChildren(...(idle ??= overview()));
        panel.scrollTop = 0;
        markSelectedLinks(document);
    });

    /** @type {HTMLElement | undefined} */
    let cameFrom;
    addEventListener("focusin", ({ target }) => {
        if (target instanceof HTMLElement && !panel.contains(target)) cameFrom = target;
    });
    addEventListener("chosen", () => (selection().home ? panel : cameFrom)?.focus({ preventScroll: true }));
    addEventListener("keydown", ({ key, target }) => {
        const clearsField = target instanceof HTMLInputElement && target.value !== "";
        if (key === "Escape" && !clearsField && selection().home) select({});
    });
    return panel;
}
