// The Bundles view: a graph in columns, with each bundle to the left of those that it depends on.

const mostNodes = 120;
const mostArrows = 1500;
const nodeSize = { width: 220, height: 44, columnGap: 100, rowGap: 20 };

/**
 * Dependants before their dependencies, as far as cycles allow.
 * @param {Set<Bundle>} shown
 */
function dependantsFirst(shown) {
    /** @type {Bundle[]} */
    const order = [];
    const waiting = new Set(shown);
    /** @param {Bundle} bundle */
    const visit = (bundle) => {
        if (!waiting.delete(bundle)) return;
        bundle.dependencies.forEach(visit);
        order.unshift(bundle);
    };
    shown.forEach(visit);
    return order;
}

/**
 * Bundles with no arrow go in rows under the rest.
 * @param {Set<Bundle>} shown
 * @param {number} width
 */
function placeNodes(shown, width) {
    /** @type {Map<Bundle, {x: number, y: number}>} */
    const places = new Map();
    const step = { x: nodeSize.width + nodeSize.columnGap, y: nodeSize.height + nodeSize.rowGap };
    /** @param {Bundle} bundle */
    const isJoined = (bundle) => [...bundle.dependencies, ...bundle.dependants].some((other) => shown.has(other));
    /** @type {Map<Bundle, number>} */
    const depths = new Map();
    for (const bundle of dependantsFirst(shown).filter(isJoined)) {
        depths.set(
            bundle,
            bundle.dependants.reduce((depth, other) => Math.max(depth, (depths.get(other) ?? -1) + 1), 0),
        );
    }
    // Those that depend on nothing go in the last column, where no arrow has to pass behind them.
    const deepest = Math.max(...depths.values());
    for (const bundle of depths.keys()) {
        if (bundle.dependencies.length === 0) depths.set(bundle, deepest);
    }
    const columns = groupBy(
        [...shown].filter((bundle) => depths.has(bundle)),
        (bundle) => depths.get(bundle),
    );
    let bottom = 0;
    for (let depth = 0; columns.has(depth); ++depth) {
        // Each goes level with the middle of its dependants, or as near below as there is room.
        const wishes = (columns.get(depth) ?? []).map((bundle) => {
            const heights = bundle.dependants.flatMap((other) => places.get(other)?.y ?? []);
            return { bundle, y: sum(heights, (y) => y) / Math.max(heights.length, 1) };
        });
        let free = 0;
        for (const { bundle, y } of wishes.sort((left, right) => left.y - right.y)) {
            free = Math.max(free, y);
            places.set(bundle, { x: depth * step.x, y: free });
            free += step.y;
        }
        bottom = Math.max(bottom, free + nodeSize.rowGap);
    }
    const across = nodeSize.width + nodeSize.rowGap;
    const inRow = Math.max(1, Math.floor(width / across));
    [...shown]
        .filter((bundle) => !places.has(bundle))
        .forEach((bundle, index) => {
            places.set(bundle, { x: (index % inRow) * across, y: bottom + Math.floor(index / inRow) * step.y });
        });
    return places;
}

/** @type {(tag: string, attributes?: Record<string, string | number>) => SVGElement} */
const svgElement = (tag, attributes = {}) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
};

/**
 * An arrow that closes a cycle runs backwards, a little lower.
 * @type {(from: {x: number, y: number}, to: typeof from) => SVGElement}
 */
const drawArrow = (from, to) => {
    const way = to.x > from.x ? 1 : -1;
    const drop = nodeSize.height * (way > 0 ? 0.5 : 0.8);
    const [startX, endX] = way > 0 ? [from.x + nodeSize.width, to.x] : [from.x, to.x + nodeSize.width];
    const [startY, endY] = [from.y + drop, to.y + drop];
    const bend = way * nodeSize.columnGap * 0.6;
    const curve = `M${startX},${startY} C${startX + bend},${startY} ${endX - bend},${endY} ${endX},${endY}`;
    return svgElement("path", { d: `${curve} m${-7 * way},-4 l${7 * way},4 l${-7 * way},4` });
};

/**
 * @param {Set<Bundle>} shown
 * @param {number} width
 */
function drawGraph(shown, width) {
    const places = placeNodes(shown, width);
    const pairs = [...places].flatMap(([from, start]) =>
        from.dependencies.flatMap((to) => {
            const end = places.get(to);
            return end ? [{ from, to, start, end }] : [];
        }),
    );
    const arrows = pairs.slice(0, mostArrows).map((pair) => ({ ...pair, path: drawArrow(pair.start, pair.end) }));
    /** @param {Bundle} [bundle] */
    const highlight = (bundle) => {
        for (const { from, to, path } of arrows) path.classList.toggle("lit", from === bundle || to === bundle);
    };
    const nodes = [...places].map(([bundle, { x, y }]) => {
        const size = `${counted(bundle.assets.length, "asset")}, ${formatSize(bundle.file ? bundle.size : bundle.content)}`;
        const node = button("node", element("b", "", bundle.name), () => select({ bundle: bundle.name }));
        node.append(element("small", "", size));
        node.title = visible(bundle.name);
        node.style.cssText = `left:${x}px;top:${y}px;width:${nodeSize.width}px;height:${nodeSize.height}px`;
        node.onmouseenter = node.onfocus = () => highlight(bundle);
        node.onmouseleave = node.onblur = () => highlight();
        return node;
    });
    const picture = svgElement("svg", {
        width: Math.max(0, ...[...places.values()].map(({ x }) => x + nodeSize.width)),
        height: Math.max(0, ...[...places.values()].map(({ y }) => y + nodeSize.height)),
    });
    picture.append(...arrows.map(({ path }) => path));
    return { parts: [picture, ...nodes], hiddenArrows: pairs.length - arrows.length };
}

function bundlesView() {
    const graph = element("div", "graph");
    const status = element("output");
    const largestFirst = [...bundles].sort((left, right) => right.content - left.content);
    /** @param {Bundle[]} matches */
    const show = (matches) => {
        // A search's matches come before their neighbours. Without one, each bundle brings its dependencies along.
        const wanted = new Set(
            matches.length < bundles.length
                ? [...matches, ...matches.flatMap((bundle) => [...bundle.dependencies, ...bundle.dependants])]
                : matches.flatMap((bundle) => [bundle, ...bundle.dependencies]),
        );
        const shown = new Set([...wanted].slice(0, mostNodes));
        const { parts, hiddenArrows } = drawGraph(shown, graph.clientWidth || innerWidth - 60);
        graph.replaceChildren(...parts);
        const partial = shown.size < wanted.size || hiddenArrows > 0;
        status.textContent =
            `${shown.size} of ${counted(bundles.length, "bundle")}. ` +
            (hiddenArrows > 0 ? `${counted(hiddenArrows, "arrow")} left out. ` : "") +
            (partial ? "Search to see the rest." : "An arrow points to a dependency.");
    };
    const field = searchField("Find a bundle and its neighbours", largestFirst, (bundle) => bundle.name, show);
    show(largestFirst);
    return element("div", "fill", element("div", "tools", field, status), graph);
}
