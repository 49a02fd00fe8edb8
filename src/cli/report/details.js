// The panel that tells of the selected asset or bundle.

/** @param {[string, Child][]} facts */
const factList = (facts) =>
    element("dl", "", ...facts.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));

/** @type {(title: string, members: Asset[]) => Child} */
const assetSection = (title, members) =>
    section(title, members, (asset) => [assetLink(asset.address), " ", element("small", "", formatSize(asset.size))]);

/** @param {Asset} asset */
function assetDetails(asset) {
    const loaded = [asset, ...reachedFrom(asset, (other) => other.needs)];
    const copies = data.duplicates.groups.find((group) =>
        group.copies.some((copy) => copy.name === asset.address),
    )?.copies;
    const twins = (copies ?? []).filter((copy) => copy.name !== asset.address);
    const problems = data.problems.filter((problem) => problem.from === asset.address);
    return [
        element("h2", "", asset.address),
        factList([
            ["Size", formatSize(asset.size)],
            ["Bundle", bundleLink(asset.bundle.name)],
            ["With all it needs", `${formatSize(totalSize(loaded))} in ${counted(loaded.length, "asset")}`],
        ]),
        section("Problems", problems, (problem) => [`${problem.reference}: `, describeOutcome(problem)]),
        assetSection("Needs", asset.needs),
        assetSection("Links to", asset.links),
        assetSection("Needed by", asset.neededBy),
        assetSection("Linked from", asset.linkedFrom),
        section("Same content as", twins, (copy) => [assetLink(copy.name)]),
        asset.neededBy.length + asset.linkedFrom.length === 0 ? note("No other asset refers to it.") : "",
    ];
}

/** @param {Bundle} bundle */
function bundleDetails(bundle) {
    const all = [bundle, ...reachedFrom(bundle, (other) => other.dependencies)];
    const total = sum(all, (other) => (bundle.file ? other.size : other.content));
    /** @type {[string, Child][]} */
    const stored = bundle.file
        ? [
              ["File", bundle.file],
              ["On disk", formatSize(bundle.size)],
          ]
        : [];
    return [
        element("h2", "", bundle.name),
        factList([
            ["Content", formatSize(bundle.content)],
            ...stored,
            ["With dependencies", `${formatSize(total)} in ${counted(all.length, "bundle")}`],
        ]),
        section("Depends on", bundle.dependencies, (other) => [bundleLink(other.name)]),
        section("Used by", bundle.dependants, (other) => [bundleLink(other.name)]),
        assetSection(
            "Assets",
            [...bundle.assets].sort((left, right) => right.size - left.size),
        ),
    ];
}

/**
 * Empty if nothing is selected.
 * @param {URLSearchParams} place
 */
function detailsOf(place) {
    const asset = assetAt.get(place.get("asset") ?? "");
    const bundle = bundleNamed.get(place.get("bundle") ?? "");
    return asset ? assetDetails(asset) : bundle ? bundleDetails(bundle) : [];
}
