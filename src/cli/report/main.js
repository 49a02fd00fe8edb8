// The frame of the page. A view is made when it is first shown.

function pageHeading() {
    const kind = { pack: "Pack", content: "Content folder", unity: "Unity build" }[data.kind];
    // The objects that a Unity build's addresses name are a small part of it, so their sum would mislead.
    const content = data.kind === "unity" ? "" : ` (${uncompressed(totalSize(assets))})`;
    const stored = isBuilt ? ` (${onDisk(totalSize(bundles))})` : "";
    const summary = `${kind}: ${counted(assets.length, "asset")}${content} in ${counted(data.bundles.length, "bundle")}${stored}`;
    return element("div", "heading", element("h1", "", data.title), element("p", "", summary));
}

function startReport() {
    const views = [
        { title: "Sizes", make: sizesView },
        { title: "Bundles", make: bundlesView, count: data.bundles.length },
        { title: "Assets", make: assetsView, count: assets.length },
        { title: "Duplicates", make: duplicatesView, count: data.duplicates.groups.length },
        { title: "Unused", make: unusedView, count: data.unused.length },
        { title: "Problems", make: problemsView, count: problemCount },
    ].map(({ title, make, count }) => {
        const name = title.toLowerCase();
        const badge = title === "Problems" && data.errors.length > 0 ? "bad" : "";
        const tab = element("a", "", title, count === undefined ? "" : element("small", badge, withCommas(count)));
        return { name, make, tab, pane: Object.assign(element("div", "view"), { id: name }) };
    });
    const panel = detailsPanel();
    const skip = button("skip", "Skip to the details", () => panel.focus());

    document.title = `${visible(data.title)} - Larder report`;
    document.body.append(
        element("header", "", pageHeading(), element("nav", "", ...views.map(({ tab }) => tab), skip)),
        element("main", "", ...views.map(({ pane }) => pane), panel),
    );
    const aimTabs = () => views.forEach(({ name, tab }) => (tab.href = fragmentWith({ view: name })));
    watchers.push(aimTabs);
    aimTabs();
    watch(["view"], (place) => {
        const current = views.find(({ name }) => name === place.get("view")) ?? views[0];
        for (const view of views) {
            view.pane.hidden = view !== current;
            view.tab.setAttribute("aria-current", String(view === current));
        }
        if (!current.pane.hasChildNodes()) current.pane.append(current.make());
        markSelectedLinks(current.pane);
    });
}

startReport();
