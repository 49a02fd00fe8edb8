// The Sizes view. Boxes too small to see are merged, so the size of the window bounds how many there are.

/** @typedef {{name: string, keyOf: (asset: Asset) => string}} Level */
/** @typedef {{name: string, size: number, members: Asset[], merged?: boolean}} Tile */

/** @type {Level} */
const bundleLevel = { name: "bundle", keyOf: (asset) => asset.bundle.name };
/** @type {Level} */
const typeLevel = { name: "type", keyOf: (asset) => asset.type };

const colouredTypes = types.slice(0, 9);
const smallestTileArea = 500;
const headingHeight = 20;

/** @param {string} type */
const colourOf = (type) => `colour${colouredTypes.findIndex(({ name }) => name === type) + 1}`;

/**
 * Divides `box` in proportion to `sizes`, which descend, in strips whose boxes are as near square as they can be.
 * @param {number[]} sizes
 * @param {Box} box
 */
function squarify(sizes, { x, y, width, height }) {
    /** @type {Box[]} */
    const boxes = [];
    const scale = (width * height) / sum(sizes, (size) => size);
    const areas = sizes.map((size) => size * scale);
    while (boxes.length < areas.length) {
        const first = boxes.length;
        const side = Math.max(Math.min(width, height), 1e-6);
        let end = first;
        let strip = 0;
        for (let best = Infinity; end < areas.length; strip += areas[end++]) {
            const square = ((strip + areas[end]) / side) ** 2;
            const worst = Math.max(areas[first] / square, square / areas[end]);
            if (end > first && worst > best) break;
            best = worst;
        }
        const depth = strip / side;
        const upright = width >= height;
        let along = 0;
        for (const area of areas.slice(first, end)) {
            const length = area / depth;
            boxes.push(
                upright
                    ? { x, y: y + along, width: depth, height: length }
                    : { x: x + along, y, width: length, height: depth },
            );
            along += length;
        }
        if (upright) [x, width] = [x + depth, width - depth];
        else [y, height] = [y + depth, height - depth];
    }
    return boxes;
}

/**
 * The groups of `members` at `level`, or the assets themselves, the largest first.
 * @param {Asset[]} members
 * @param {Level | undefined} level
 * @param {number} area
 * @returns {Tile[]}
 */
function tilesOf(members, level, area) {
    const tiles = [...groupBy(members, level?.keyOf ?? ((asset) => asset.address))]
        .map(([name, group]) => ({ name, size: totalSize(group), members: group }))
        .filter((tile) => tile.size > 0)
        .sort((left, right) => right.size - left.size);
    const least = (totalSize(tiles) * smallestTileArea) / area;
    let kept = tiles.filter((tile) => tile.size >= least).length;
    // With none large enough, the largest are shown all the same if there is room, so that zooming always gets further.
    if (kept === 0 && area > 100 * smallestTileArea) kept = Math.floor(area / smallestTileArea / 4);
    const rest = tiles.slice(kept);
    if (rest.length < 2) return tiles;
    const name = counted(rest.length, `${kept > 0 ? "more " : ""}${level?.name ?? "asset"}`);
    const merged = { name, size: totalSize(rest), members: rest.flatMap((tile) => tile.members), merged: true };
    return [...tiles.slice(0, kept), merged].sort((left, right) => right.size - left.size);
}

/** @typedef {{name: string, members: Asset[], levels: Level[]}} Zoom */

/**
 * @param {Zoom[]} path What encloses the tiles, from the top.
 * @param {Box} box
 * @param {(path: Zoom[]) => void} zoom
 * @returns {HTMLElement[]}
 */
function drawTiles(path, box, zoom) {
    const { members, levels } = path[path.length - 1];
    const tiles = tilesOf(members, levels[0], box.width * box.height);
    return squarify(
        tiles.map((tile) => tile.size),
        box,
    ).flatMap((place, index) => {
        const tile = tiles[index];
        const isAsset = levels.length === 0 && !tile.merged;
        const inside = [...path, { ...tile, levels: levels.slice(tile.merged ? 0 : 1) }];
        const opened = !isAsset && !tile.merged && place.width > 60 && place.height > 2.5 * headingHeight;
        const label = element(
            "span",
            "",
            element("b", "", isAsset ? tile.name.replace(/.*\//s, "") : tile.name),
            " ",
            element("small", "", formatSize(tile.size)),
        );
        const drawn = button("tile", place.width > 44 && place.height > 18 ? label : "", () =>
            isAsset ? select({ asset: tile.name }) : zoom(inside),
        );
        const mainType = tile.members.reduce((a, b) => (b.size > a.size ? b : a)).type;
        drawn.classList.add(opened ? `group${levels.length}` : colourOf(mainType));
        drawn.classList.toggle("merged", !isAsset && !opened);
        drawn.title = `${visible(tile.name)}\n${formatSize(tile.size)}${isAsset ? "" : ` in ${counted(tile.members.length, "asset")}`}`;
        drawn.style.cssText = `left:${place.x}px;top:${place.y}px;width:${place.width}px;height:${place.height}px`;
        if (!opened) return [drawn];
        const inner = {
            x: place.x + 3,
            y: place.y + headingHeight,
            width: place.width - 6,
            height: place.height - headingHeight - 3,
        };
        return [drawn, ...drawTiles(inside, inner, zoom)];
    });
}

function sizesView() {
    if (totalSize(assets) === 0) return note("There is nothing to measure.");
    const map = element("div", "treemap");
    const trail = element("div", "trail");
    const grouping = element("select", "", new Option("By bundle, then type"), new Option("By type, then bundle"));
    grouping.ariaLabel = "Grouping";
    /** @type {Zoom[]} */
    let shown = [];
    /** @param {Zoom[]} path */
    const zoom = (path) => {
        shown = path;
        trail.replaceChildren(
            ...path.map(({ name }, depth) => button("link", name, () => zoom(path.slice(0, depth + 1)))),
        );
        if (map.clientWidth === 0) return;
        map.replaceChildren(...drawTiles(path, { x: 0, y: 0, width: map.clientWidth, height: map.clientHeight }, zoom));
    };
    const start = () => {
        const levels = grouping.selectedIndex === 0 ? [bundleLevel, typeLevel] : [typeLevel, bundleLevel];
        zoom([{ name: "Everything", members: assets, levels }]);
    };
    grouping.onchange = start;
    start();
    new ResizeObserver(() => zoom(shown)).observe(map);

    const others = types.slice(colouredTypes.length);
    const keys = [...colouredTypes, ...(others.length > 0 ? [{ name: "others", size: totalSize(others) }] : [])];
    const legend = keys.map(({ name, size }) =>
        element("span", "", element("i", colourOf(name)), name, " ", element("small", "", formatSize(size))),
    );
    const hint = element("output", "", "Sizes before compression. Click a group to zoom in.");
    return element(
        "div",
        "fill",
        element("div", "tools", grouping, trail, hint),
        map,
        element("div", "legend", ...legend),
    );
}
