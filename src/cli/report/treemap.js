// The Sizes view. Boxes too small to see are merged, so the size of the window bounds how many there are.

/** @typedef {{asset?: Asset, bundle: Bundle, type: string, size: number}} Piece An asset, or a bundle that has none. */
/** @typedef {{noun: string, keyOf: (piece: Piece) => string}} Level */
/** @typedef {{name: string, size: number, members: Piece[]}} Group */
/** @typedef {Group & {skipped?: number}} Tile A merged one holds all but the `skipped` largest groups of its level. */
/** @typedef {{name: string, members: Piece[], levels: Level[], steps: string[]}} Zoom `steps` lead to it, in the URL. */

/** @type {Level} */
const bundleLevel = { noun: "bundle", keyOf: (piece) => piece.bundle.name };
/** @type {Level} */
const typeLevel = { noun: "type", keyOf: (piece) => piece.type };
/** @type {Level} */
const assetLevel = { noun: "asset", keyOf: (piece) => piece.asset?.address ?? piece.bundle.name };

const colourCount = 9;
const smallestTileArea = 500;
const lineHeight = 15;

/**
 * On disk, only a whole bundle has a size, so its assets share it in proportion.
 * @param {boolean} stored
 * @returns {Piece[]}
 */
function piecesOf(stored) {
    return bundles.flatMap((bundle) => {
        const weight = sum(bundle.assets, loadedSize);
        if (stored && weight === 0) return [{ bundle, type: "no asset", size: bundle.size }];
        return bundle.assets.map((asset) => {
            const size = stored ? (bundle.size * loadedSize(asset)) / weight : asset.size;
            return { asset, bundle, type: asset.type, size };
        });
    });
}

/**
 * The largest first.
 * @type {(members: Piece[], level: Level) => Group[]}
 */
const groupsOf = (members, level) =>
    [...groupBy(members, level.keyOf)]
        .map(([name, group]) => ({ name, size: totalSize(group), members: group }))
        .filter((group) => group.size > 0)
        .sort((left, right) => right.size - left.size);

/** @type {(groups: Group[], skipped: number, level: Level) => Tile} */
const mergedTile = (groups, skipped, level) => {
    const rest = groups.slice(skipped);
    const name = counted(rest.length, `${skipped > 0 ? "more " : ""}${level.noun}`);
    return { name, size: totalSize(rest), members: rest.flatMap((group) => group.members), skipped };
};

/** @type {(zoom: Zoom, area: number) => Tile[]} */
const tilesOf = ({ members, levels }, area) => {
    const groups = groupsOf(members, levels[0]);
    const least = (totalSize(groups) * smallestTileArea) / area;
    let kept = groups.filter((group) => group.size >= least).length;
    // With none large enough, the largest are shown all the same if there is room, so that zooming always gets further.
    if (kept === 0 && area > 100 * smallestTileArea) kept = Math.floor(area / smallestTileArea / 4);
    if (groups.length - kept < 2) return groups;
    return [...groups.slice(0, kept), mergedTile(groups, kept, levels[0])].sort(
        (left, right) => right.size - left.size,
    );
};

/** @type {(outer: Zoom, tile: Tile) => Zoom} */
const zoomInto = ({ levels, steps }, { name, members, skipped }) => ({
    name,
    members,
    levels: skipped === undefined ? levels.slice(1) : levels,
    steps: [...steps, skipped === undefined ? `in:${name}` : `past:${skipped}`],
});

/**
 * Each zoom from the top down, as far as `steps` still make sense.
 * @param {Zoom} top
 * @param {string[]} steps
 */
function followSteps(top, steps) {
    const path = [top];
    for (const step of steps) {
        const outer = path[path.length - 1];
        const groups = groupsOf(outer.members, outer.levels[0]);
        const skipped = Number(/^past:(\d+)$/.exec(step)?.[1]);
        const named = outer.levels.length > 1 ? groups.find(({ name }) => step === `in:${name}`) : undefined;
        const tile = skipped < groups.length ? mergedTile(groups, skipped, outer.levels[0]) : named;
        if (!tile) break;
        path.push(zoomInto(outer, tile));
    }
    return path;
}

/**
 * As much of the name as fits in `mostLines`, and then the size if there is still room.
 * @type {(name: string, size: string, width: number, mostLines: number, bold: boolean) => {label: HTMLElement, lines: number}}
 */
const tileLabel = (name, size, width, mostLines, bold) => {
    const room = width - 9;
    const lines = wrapName(name, room, mostLines, bold);
    const beside = lines.length === 1 && textWidth(lines[0], bold) + textWidth(` ${size}`) <= room;
    const below = !beside && lines.length < mostLines && textWidth(size) <= room;
    const parts = [nameInLines(lines), beside ? " " : "", beside || below ? element("small", "", size) : ""];
    return { label: element("span", beside ? "beside" : "", ...parts), lines: lines.length + (below ? 1 : 0) };
};

/**
 * The label of a tile with nothing inside it. In a tall, thin tile it runs downwards.
 * @type {(name: string, size: string, box: Box) => Child}
 */
const leafLabel = (name, size, { width, height }) => {
    const upright = width < 56 && height > 1.5 * width && textWidth(name) > width - 9;
    const [length, depth] = upright ? [height, width] : [width, height];
    const mostLines = Math.floor((depth - 2) / lineHeight);
    if (length < 36 || mostLines < 1) return "";
    // The colour tells the type, so the extension is the first thing to go.
    const isTight = wrapName(name, length - 9, mostLines).length > (length < 90 ? 1 : mostLines - 1);
    const { label } = tileLabel(isTight ? name.replace(/(.)\.\w+$/, "$1") : name, size, length, mostLines, false);
    if (/^.{0,6}…/.test(label.textContent ?? "") && length < 60) return "";
    label.classList.toggle("upright", upright);
    return label;
};

/** @typedef {{colourOf: (type: string) => string, stored: boolean}} Look */
/** @typedef {{node: HTMLElement, members: Piece[], opened: boolean, bundle?: Bundle}} DrawnTile */

/**
 * @param {Zoom} zoom
 * @param {Box} box
 * @param {Look} look
 * @param {Bundle} [outerBundle] The bundle whose own tile is around these.
 * @returns {DrawnTile[]}
 */
function drawTiles(zoom, box, look, outerBundle) {
    const tiles = tilesOf(zoom, box.width * box.height);
    const places = squarify(
        tiles.map((tile) => tile.size),
        box,
    );
    return tiles.flatMap((tile, index) => {
        const { x, y, width, height } = places[index];
        const level = tile.skipped === undefined ? zoom.levels[0] : undefined;
        const { asset, bundle } = tile.members[0];
        const inside = zoomInto(zoom, tile);
        const isWholeBundle = level === bundleLevel && zoom.levels.length === 3;
        const size = (look.stored && !isWholeBundle ? "≈" : "") + formatSize(tile.size);
        const opened = level !== undefined && level !== assetLevel && width > 60 && height > 50;
        const heading = opened
            ? tileLabel(
                  shortName(tile.name),
                  size,
                  width,
                  Math.min(4, Math.floor(height / 30)),
                  zoom.levels.length === 3,
              )
            : undefined;
        const name = level === assetLevel ? shortName(tile.name).replace(/.*\//s, "") : shortName(tile.name);
        const node = linkButton("tile", heading?.label ?? leafLabel(name, size, places[index]), () => {
            if (level === assetLevel) select(asset ? { asset: asset.address } : { bundle: bundle.name });
            else go({ zoom: inside.steps });
        });
        const mainType = tile.members.reduce((most, piece) => (piece.size > most.size ? piece : most)).type;
        node.classList.add(opened ? `group${zoom.levels.length - 1}` : look.colourOf(mainType));
        node.classList.toggle("merged", level !== assetLevel && !opened);
        const count = level === assetLevel ? "" : `, in ${counted(tile.members.length, "asset")}`;
        node.title = `${visible(tile.name)}\n${size} ${look.stored ? "on disk" : "uncompressed"}${count}`;
        node.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
        const own = level === bundleLevel ? bundle : undefined;
        const drawn = {
            node,
            members: tile.members,
            opened,
            bundle: own ?? (opened || outerBundle ? undefined : bundle),
        };
        if (!heading) return [drawn];
        const top = heading.lines * lineHeight + 5;
        const inner = { x: x + 3, y: y + top, width: width - 6, height: height - top - 3 };
        return [drawn, ...drawTiles(inside, inner, look, own ?? outerBundle)];
    });
}

/** @type {(groups: Group[], look: Look) => HTMLElement[]} */
const legendOf = (groups, look) => {
    const others = groups.slice(colourCount);
    const keys = [
        ...groups.slice(0, colourCount),
        ...(others.length > 0 ? [{ name: "others", size: totalSize(others) }] : []),
    ];
    return keys.map(({ name, size }) =>
        element(
            "span",
            "",
            element("i", look.colourOf(name)),
            name,
            " ",
            element("small", "", (look.stored ? "≈" : "") + formatSize(size)),
        ),
    );
};

function sizesView() {
    if (totalSize(assets) + totalSize(bundles) === 0) return note("There is nothing to measure.");
    const [map, trail, legend, hint] = [
        element("div", "treemap"),
        element("div", "trail"),
        element("div", "legend"),
        element("output"),
    ];
    const grouping = menu(
        "group",
        "Grouping",
        [
            ["bundle", "By bundle, then type"],
            ["type", "By type, then bundle"],
        ],
        { zoom: "" },
    );
    /** @type {[string, string][]} */
    const measures = [
        ["plain", "Uncompressed"],
        ["disk", "On disk"],
    ];
    // A Unity asset's own object is a small part of what it brings, so there only the size on disk adds up.
    const measure = menu("measure", "Measure", measures.slice(data.kind === "unity" ? 1 : 0, isBuilt ? 2 : 1), {
        zoom: "",
    });
    measure.hidden = measure.length < 2;

    /** @type {DrawnTile[]} */
    let drawn = [];
    // An asset is marked by the smallest tile that holds it.
    const mark = () => {
        const { asset, bundle } = selection();
        for (const tile of drawn) {
            const holdsAsset =
                asset !== undefined && !tile.opened && tile.members.some((piece) => piece.asset === asset);
            markSelected(tile.node, holdsAsset || (bundle !== undefined && tile.bundle === bundle));
        }
    };
    const draw = () => {
        if (map.offsetParent === null) return;
        const stored = measure.value === "disk";
        const pieces = piecesOf(stored);
        const types = groupsOf(pieces, typeLevel);
        const coloured = types.slice(0, colourCount).map(({ name }) => name);
        /** @type {Look} */
        const look = { stored, colourOf: (type) => `colour${coloured.indexOf(type) + 1}` };
        const levels =
            grouping.value === "bundle" ? [bundleLevel, typeLevel, assetLevel] : [typeLevel, bundleLevel, assetLevel];
        const path = followSteps(
            { name: "Everything", members: pieces, levels, steps: [] },
            currentPlace().getAll("zoom"),
        );
        trail.replaceChildren(
            ...path.map(({ name, steps }) => linkButton("link", shortName(name), () => go({ zoom: steps }))),
        );
        legend.replaceChildren(...legendOf(types, look));
        hint.textContent = stored
            ? "Sizes on disk; ≈ is a share of a bundle."
            : "Uncompressed sizes. Click a group to zoom in.";
        const hadFocus = map.contains(document.activeElement);
        drawn = drawTiles(
            path[path.length - 1],
            { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight },
            look,
        );
        map.replaceChildren(...drawn.map(({ node }) => node));
        if (hadFocus) drawn[0]?.node.focus({ preventScroll: true });
        mark();
    };
    watch(["group", "measure", "zoom"], draw);
    watch(selectionKeys, mark);
    new ResizeObserver(draw).observe(map);
    return element("div", "fill", element("div", "tools single", grouping, measure, trail, hint), map, legend);
}
