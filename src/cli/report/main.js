// The frame of the page. A view is made when it is first shown, and then keeps its state.

function pageHeading() {
    const kind = { pack: "Pack", content: "Content folder", unity: "Unity build" }[data.kind];
    const stored = data.bundles.some((bundle) => bundle.file) ? `, ${formatSize(totalSize(bundles))} on disk` : "";
    const summary =
        `${kind}: ${counted(assets.length, "asset")} of ${formatSize(totalSize(assets))} in ` +
        counted(data.bundles.length, "bundle") +
        stored;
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
        const tab = element("a", "", title, count === undefined ? "" : element("small", "", withCommas(count)));
        tab.href = `#view=${name}`;
        return { name, make, tab, pane: Object.assign(element("div", "view"), { id: name }) };
    });
    const panel = element("aside");
    const close = Object.assign(
        button("close", "×", () => select({})),
        { ariaLabel: "Close" },
    );
    const show = () => {
        const place = currentPlace();
        const current = views.find(({ name }) => name === place.get("view")) ?? views[0];
        for (const view of views) {
            view.pane.hidden = view !== current;
            view.tab.setAttribute("aria-current", String(view === current));
        }
        const details = detailsOf(place);
        panel.hidden = details.length === 0;
        panel.replaceChildren(close, ...details);
        if (!current.pane.hasChildNodes()) current.pane.append(current.make());
    };

    document.title = `${visible(data.title)} - Larder report`;
    document.body.append(
        element("header", "", pageHeading(), element("nav", "", ...views.map(({ tab }) => tab))),
        element("main", "", ...views.map(({ pane }) => pane), panel),
    );
    addEventListener("hashchange", show);
    addEventListener("keydown", (event) => {
        if (event.key === "Escape" && !panel.hidden) close.click();
    });
    show();
}

startReport();
