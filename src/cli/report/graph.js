// The Bundles view: a graph in which an arrow points from a bundle to one that it depends on.

const mostNodes = 500;
const mostArrows = 2000;
/** Below this, a picture tells nothing even as an overview, and fewer bundles are drawn. */
const leastScale = 0.25;
const legibleScale = 0.6;

/** @type {(tag: string, attributes?: Record<string, string | number>) => SVGElement} */
const svgElement = (tag, attributes = {}) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    return made;
};

/** @type {(bundle: Bundle) => string} */
const bundleSummary = (bundle) =>
    `${counted(bundle.assets.length, "asset")}, ${(isBuilt ? onDisk : uncompressed)(shownSize(bundle))}`;

/**
 * What a node says, and the size that this takes.
 * @param {Bundle} bundle
 * @param {boolean} roomy
 */
function nodeLabel(bundle, roomy) {
    const lines = wrapName(shortName(bundle.name), roomy ? 200 : 150, roomy ? 4 : 2, roomy);
    const summary = roomy ? bundleSummary(bundle) : "";
    const width = Math.max(textWidth(summary), ...lines.map((line) => textWidth(line, roomy)));
    return { lines, summary, width: width + (roomy ? 20 : 12), height: lines.length * 15 + (roomy ? 27 : 4) };
}

/**
 * The plan that shows most of `wanted`, from its start, at a scale that is of use.
 * @param {Bundle[]} wanted
 * @param {Size} frame
 */
function planGraph(wanted, frame) {
    for (let count = Math.min(wanted.length, mostNodes); ; count = Math.floor(count * 0.7)) {
        const shown = wanted.slice(0, count);
        const numbers = new Map(shown.map((bundle, number) => [bundle, number]));
        const targets = shown.map((bundle) =>
            [...new Set(bundle.dependencies)].flatMap((other) => (other === bundle ? [] : (numbers.get(other) ?? []))),
        );
        if (targets.flat().length > mostArrows) continue;
        /** @param {boolean} roomy */
        const attempt = (roomy) => {
            const labels = shown.map((bundle) => nodeLabel(bundle, roomy));
            return {
                shown,
                labels,
                roomy,
                plan: planLayout(labels, targets, frame, { spacing: roomy ? 12 : 4, mayFold: !roomy }),
            };
        };
        const roomy = count <= 80 ? attempt(true) : undefined;
        const best = roomy && roomy.plan.scale >= 0.9 ? roomy : attempt(false);
        if (best.plan.scale >= (count === wanted.length ? leastScale : legibleScale) || count <= 20) return best;
    }
}

/**
 * Ends with the arrow's head. Each curve leaves and arrives square to the boxes, so it is clear which it belongs to.
 * @type {(points: Waypoint[]) => string}
 */
const arrowPath = (points) => {
    /** @type {(point: Waypoint, ahead: number, aside?: number) => string} */
    const near = ({ x, y, heading }, ahead, aside = 0) =>
        `${x + ahead * heading.x + aside * heading.y},${y + ahead * heading.y + aside * heading.x}`;
    const tip = points[points.length - 1];
    const steps = points.slice(1).map((to, index) => {
        const from = points[index];
        if (index % 2 === 1) return `L${near(to, 0)}`;
        const [ahead, neck] = [(to.x - from.x) * from.heading.x + (to.y - from.y) * from.heading.y, to === tip ? 8 : 0];
        const reach = ahead > 1 ? (ahead - neck) / 2 : turnReach(Math.hypot(to.x - from.x, to.y - from.y));
        return `C${near(from, reach)} ${near(to, -reach - neck)} ${near(to, -neck)}`;
    });
    const head = `M${near(tip, -6, 3)} L${near(tip, 0)} L${near(tip, -6, -3)}`;
    return `M${near(points[0], 0)} ${steps.join(" ")} L${near(tip, 0)} ${head}`;
};

/**
 * The picture, at its own size, and a function that marks a bundle as selected.
 * @param {ReturnType<typeof planGraph>} planned
 * @param {Set<Bundle>} matches
 */
function drawGraph({ shown, labels, roomy, plan }, matches) {
    const { boxes, width, height, ...layout } = carryOut(plan);
    const picture = svgElement("svg", { width, height });
    const arrows = layout.arrows.map(({ from, to, points, backwards }) => {
        const [group, title] = [svgElement("g", { class: backwards ? "cycle" : "" }), svgElement("title")];
        title.textContent = visible(`${shown[from].name} → ${shown[to].name}`);
        group.append(
            title,
            svgElement("path", { d: arrowPath(points) }),
            svgElement("circle", { cx: points[0].x, cy: points[0].y, r: 2.5 }),
        );
        return { ends: [shown[from], shown[to]], group };
    });
    picture.append(...arrows.map(({ group }) => group));

    /** @type {Bundle | undefined} */
    let selected;
    /** @param {Bundle | undefined} bundle */
    const light = (bundle) => {
        const lit = arrows.filter(({ ends }) => bundle && ends.includes(bundle));
        const near = new Set(lit.flatMap(({ ends }) => ends));
        for (const { group } of arrows) group.classList.remove("lit");
        for (const { group } of lit) picture.appendChild(group).classList.add("lit");
        picture.classList.toggle("dimmed", lit.length > 0);
        nodes.forEach((node, index) => node.classList.toggle("near", near.has(shown[index])));
    };
    const nodes = shown.map((bundle, index) => {
        const [box, { lines, summary }] = [boxes[index], labels[index]];
        const node = linkButton("node", nameInLines(lines), () => select({ bundle: bundle.name }));
        node.append(element("small", "", summary));
        node.classList.toggle("match", matches.has(bundle));
        node.title = `${visible(bundle.name)}\n${bundleSummary(bundle)}`;
        node.style.cssText = `left:${box.x}px;top:${box.y}px;width:${box.width}px;height:${box.height}px`;
        node.onmouseenter = node.onfocus = () => light(bundle);
        node.onmouseleave = node.onblur = () => light(selected);
        return node;
    });
    /** @param {Bundle | undefined} bundle */
    const mark = (bundle) => {
        nodes.forEach((node, index) => markSelected(node, shown[index] === bundle));
        light((selected = bundle));
    };
    const sheet = element("div", roomy ? "sheet" : "sheet compact", picture, ...nodes);
    return {
        sheet,
        width,
        height,
        mark,
        shown,
        scale: plan.scale,
        hasArrows: arrows.length > 0,
        hasCycle: layout.arrows.some((arrow) => arrow.backwards),
    };
}

/** @type {(bundle: Bundle) => Bundle[]} */
const neighboursOf = (bundle) => [...bundle.dependencies, ...bundle.dependants];

function bundlesView() {
    if (bundles.length === 0) return note("There are no bundles.");
    const [graph, extent, status] = [element("div", "graph"), element("div", "extent"), element("output")];
    graph.append(extent);
    const largestFirst = [...bundles].sort((left, right) => shownSize(right) - shownSize(left));
    const search = searchField("bundles.search", "Find a bundle", largestFirst, (bundle) => bundle.name);
    /** @type {ReturnType<typeof drawGraph> | undefined} */
    let drawn;

    const zoomSteps = () => Math.max(0, Math.min(8, Number(currentPlace().get("bundles.zoom")) || 0));
    // Keeps the middle of the window on the same part of the picture.
    const magnify = () => {
        if (!drawn) return;
        const middle = [
            (graph.scrollLeft + graph.clientWidth / 2) / graph.scrollWidth,
            (graph.scrollTop + graph.clientHeight / 2) / graph.scrollHeight,
        ];
        const scale = drawn.scale * 1.4 ** zoomSteps();
        drawn.sheet.style.cssText = `width:${drawn.width}px;height:${drawn.height}px;transform:scale(${scale})`;
        extent.style.cssText = `width:${drawn.width * scale}px;height:${drawn.height * scale}px`;
        graph.scrollTo(
            middle[0] * graph.scrollWidth - graph.clientWidth / 2,
            middle[1] * graph.scrollHeight - graph.clientHeight / 2,
        );
    };
    /** @param {boolean} [withSelection] Whether the selected bundle must be among those drawn. */
    const draw = (withSelection = false) => {
        if (graph.offsetParent === null) return;
        const { home } = selection();
        const matches = search.isActive() ? search.matches() : [];
        // If not all fit, a search's matches come before their neighbours, and other bundles bring their dependencies.
        const wanted = new Set(
            search.isActive()
                ? [...matches, ...matches.flatMap(neighboursOf)]
                : [
                      ...(withSelection && home ? [home, ...neighboursOf(home)] : []),
                      ...largestFirst.flatMap((bundle) => [bundle, ...bundle.dependencies]),
                  ],
        );
        const frame = { width: Math.max(graph.offsetWidth - 12, 100), height: Math.max(graph.offsetHeight - 12, 100) };
        drawn = drawGraph(planGraph([...wanted], frame), new Set(matches));
        extent.replaceChildren(drawn.sheet);
        magnify();
        status.textContent = [
            search.isActive()
                ? `${withCommas(matches.length)} found, shown with ${matches.length === 1 ? "its" : "their"} neighbours.`
                : "",
            drawn.shown.length < wanted.size
                ? `Only ${drawn.shown.length} of ${counted(wanted.size, "bundle")} fit; search to see the rest.`
                : "",
            drawn.hasArrows ? "An arrow points to a dependency." : "None of these depends on another.",
            drawn.hasCycle ? "A dashed one closes a cycle." : "",
        ]
            .filter(Boolean)
            .join(" ");
        if (wanted.size === 0) status.textContent = "No bundle matches.";
        if (withSelection) drawn.mark(home);
        else mark();
    };
    const mark = () => {
        const { home } = selection();
        if (home && drawn && !search.isActive() && !drawn.shown.includes(home)) draw(true);
        else drawn?.mark(home);
    };
    watch(["bundles.search"], () => draw());
    watch(["bundles.zoom"], magnify);
    watch(selectionKeys, mark);
    new ResizeObserver(() => draw()).observe(graph, { box: "border-box" });

    /** @type {(label: string, name: string, steps: () => number) => HTMLElement} */
    const zoomButton = (label, name, steps) =>
        Object.assign(
            button("more", label, () => amend({ "bundles.zoom": steps() > 0 ? String(steps()) : "" })),
            { title: name },
        );
    const zoom = element(
        "div",
        "zoom",
        zoomButton("−", "Zoom out", () => zoomSteps() - 1),
        zoomButton("+", "Zoom in", () => zoomSteps() + 1),
        zoomButton("Fit", "Fit the window", () => 0),
    );
    return element("div", "fill", element("div", "tools single", search.field, status, zoom), graph);
}
