// Fits a graph to a window. It tries the layers sideways and downwards, with several capacities, and folded to and fro
// in bands if there are many, and takes the plan that can be drawn largest. Boxes with no arrow go in rows underneath.

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Place */
/** @typedef {Place & {heading: Place}} Waypoint Its heading is the way that the arrow runs there, as a unit vector. */
/** @typedef {Room & {depths: number[], gap: number}} Extent Each layer's depth, and the gap between two. */

const mostBands = 8;
const bandGap = 28;

/**
 * How far out the control points of a turn between bands lie. A wider turn goes further, round the narrower ones.
 * @type {(span: number) => number}
 */
const turnReach = (span) => 8 + 0.55 * span;

/**
 * The least room that the layers take.
 * @param {Size[]} sizes
 * @param {Arrow[]} arrows
 * @param {ReturnType<typeof assignLayers>} layers
 * @param {boolean} sideways
 * @param {number} spacing
 */
function measureLayers(sizes, arrows, layers, sideways, spacing) {
    // A box grows until its arrows' ends are apart.
    const ends = sizes.map(() => [new Set(), new Set()]);
    for (const arrow of arrows) {
        const side = layers.layerOf[arrow.from] < layers.layerOf[arrow.to] ? 1 : 0;
        const [start, end] = portsOf(arrow);
        ends[arrow.from][side].add(start);
        ends[arrow.to][1 - side].add(end);
    }
    const breadths = sizes.map((size, box) => {
        const forEnds = Math.min(120, 4 + 7 * Math.max(...ends[box].map((side) => side.size)));
        return Math.max(sideways ? size.height : size.width, forEnds) + spacing;
    });
    const laneBreadth = 9;
    const slots = countLanes(arrows, layers);
    const loads = slots.map((lanes) => lanes * laneBreadth);
    const depths = loads.map(() => 0);
    layers.layerOf.forEach((layer, box) => {
        ++slots[layer];
        loads[layer] += breadths[box];
        depths[layer] = Math.max(depths[layer], sideways ? sizes[box].width : sizes[box].height);
    });
    const breadth = Math.max(0, ...loads);
    const gap = Math.max(32, Math.min(breadth / 16, 90));
    /** @type {Extent} */
    const extent = { breadth, breadths, spacing, laneBreadth, depths, gap };
    return { extent, mostSlots: Math.max(1, ...slots) };
}

/**
 * Cuts the layers into bands that lie side by side and run in opposite ways, with room at their ends for arrows to turn.
 * @type {(extent: Extent, count: number) => {bands: number[][], turn: number, inner: number, length: number, breadth: number}}
 */
const foldLayers = ({ depths, gap, breadth }, count) => {
    const inBand = Math.ceil(depths.length / count);
    const bands = [...groupBy([...depths.keys()], (layer) => Math.floor(layer / inBand)).values()];
    const turn = bands.length > 1 ? 0.75 * turnReach(2 * breadth + bandGap) + 8 : 0;
    const inner = Math.max(0, ...bands.map((band) => sum(band, (layer) => depths[layer] + gap) - gap));
    const length = inner + turn * Math.min(2, bands.length - 1);
    return { bands, turn, inner, length, breadth: Math.max(0, bands.length * (breadth + bandGap) - bandGap) };
};

/**
 * The boxes with no arrow, all of one size.
 * @param {Size[]} sizes
 * @param {number} spacing
 */
function looseGrid(sizes, spacing) {
    const width = Math.max(0, ...sizes.map((size) => size.width));
    const height = Math.max(0, ...sizes.map((size) => size.height));
    /** @param {number} room */
    const inRow = (room) => Math.max(1, Math.floor((room + spacing) / (width + spacing)));
    return {
        width,
        heightIn: (/** @type {number} */ room) => Math.ceil(sizes.length / inRow(room)) * (height + spacing),
        /** @type {(index: number, room: number, top: number) => Box} */
        boxAt: (index, room, top) => ({
            x: (index % inRow(room)) * (width + spacing),
            y: top + Math.floor(index / inRow(room)) * (height + spacing),
            width,
            height,
        }),
    };
}

/**
 * @param {Size[]} sizes Of the boxes.
 * @param {number[][]} targets For each box, the others that it points to.
 * @param {Size} frame
 * @param {{spacing: number, mayFold: boolean}} options `spacing` is the least space between boxes.
 */
function planLayout(sizes, targets, frame, { spacing, mayFold }) {
    const pointedTo = new Set(targets.flat());
    const joined = [...sizes.keys()].filter((box) => pointedTo.has(box) || targets[box].length > 0);
    const joinedAs = new Map(joined.map((box, index) => [box, index]));
    const loose = [...sizes.keys()].filter((box) => !joinedAs.has(box));
    const joinedTargets = joined.map((box) => targets[box].map((to) => Number(joinedAs.get(to))));
    const [arrows, sorted] = [arrowsOf(joinedTargets), sortWithoutCycles(joinedTargets)];
    const [joinedSizes, looseSizes] = [joined, loose].map((boxes) => boxes.map((box) => sizes[box]));
    const grid = looseGrid(looseSizes, spacing);
    const margin = joined.length > 0 && loose.length > 0 ? 24 : 0;

    /** @type {(width: number, height: number) => number} */
    const scaleFor = (width, height) => {
        let scale = Math.min(1, frame.width / Math.max(width, grid.width));
        while ((height + margin + grid.heightIn(frame.width / scale)) * scale > frame.height) scale *= 0.98;
        return scale;
    };
    const plans = [];
    for (let capacity = joined.length; plans.length === 0 || capacity >= 3; capacity = Math.floor(capacity * 0.85)) {
        const layers = assignLayers(sorted, capacity);
        const most = mayFold ? Math.max(1, Math.min(mostBands, layers.count / 4)) : 1;
        for (const sideways of [true, false]) {
            const measured = measureLayers(joinedSizes, arrows, layers, sideways, spacing);
            for (let bands = 1; bands <= most; ++bands) {
                const { length, breadth } = foldLayers(measured.extent, bands);
                const scale = sideways ? scaleFor(length, breadth) : scaleFor(breadth, length);
                plans.push({ ...measured, layers, sideways, bands, scale, merit: scale * (bands > 1 ? 0.8 : 1) });
            }
        }
    }
    // The plainer plans come first, and give way only to one that is clearly larger.
    const best = Math.max(...plans.map(({ merit }) => merit));
    return { ...plans.filter(({ merit }) => merit >= 0.92 * best)[0], arrows, joined, loose, grid, margin, frame };
}

/**
 * Spends spare room on arrows that are less steep and further apart, and on boxes that are level with their neighbours.
 * @param {ReturnType<typeof planLayout>} plan
 * @returns {Extent}
 */
function widen({ extent, mostSlots, sideways, bands, scale, frame, grid, margin }) {
    if (bands > 1) return extent;
    const least = foldLayers(extent, bands);
    const [width, height] = [frame.width / scale, frame.height / scale - margin - grid.heightIn(frame.width / scale)];
    const [spareAlong, spareAcross] = [
        (sideways ? width : height) - least.length,
        (sideways ? height : width) - least.breadth,
    ];
    const extra = Math.min(16, spareAcross / mostSlots);
    return {
        ...extent,
        breadth: extent.breadth + Math.min(spareAcross, mostSlots * extra + extent.breadth / 2),
        breadths: extent.breadths.map((own) => own + extra),
        spacing: extent.spacing + extra,
        laneBreadth: extent.laneBreadth + extra,
        gap: extent.gap + Math.min(90, spareAlong / Math.max(1, extent.depths.length - 1)),
    };
}

/**
 * Gives the function that finds a point of the layers in the picture.
 * @param {Extent} extent
 * @param {ReturnType<typeof foldLayers>} folded
 * @param {boolean} sideways
 * @returns {(point: Point, way: number) => Waypoint}
 */
function projection({ depths, gap, breadth }, { bands, turn, inner }, sideways) {
    const stations = bands.flatMap((band, number) => {
        // Each band but the last is stretched to the same length, so that arrows turn clear of every box.
        const isLast = number === bands.length - 1;
        const step = isLast ? gap : (inner - sum(band, (layer) => depths[layer])) / (band.length - 1);
        let reached = 0;
        return band.map((layer) => ({ number, middle: (reached += depths[layer] + step) - step - depths[layer] / 2 }));
    });
    return ({ layer, side, across }, way) => {
        const { number, middle } = stations[layer];
        const [isReversed, along] = [number % 2 === 1, middle + (side * depths[layer]) / 2];
        const far = (bands.length > 2 ? turn : 0) + (isReversed ? inner - along : along);
        const wide = number * (breadth + bandGap) + (isReversed ? breadth - across : across);
        const sign = isReversed ? -way : way;
        return sideways
            ? { x: far, y: wide, heading: { x: sign, y: 0 } }
            : { x: wide, y: far, heading: { x: 0, y: sign } };
    };
}

/**
 * Where the boxes and arrows of a plan go, before scaling.
 * @param {ReturnType<typeof planLayout>} plan
 */
function carryOut(plan) {
    const { layers, sideways, arrows, joined, loose, grid } = plan;
    const extent = widen(plan);
    const folded = foldLayers(extent, plan.bands);
    const project = projection(extent, folded, sideways);
    const { centres, lines } = arrange(arrows, layers, extent);
    /** @type {Box[]} */
    const boxes = [];
    joined.forEach((box, index) => {
        const [depth, breadth] = [extent.depths[layers.layerOf[index]], extent.breadths[index] - extent.spacing];
        const [width, height] = sideways ? [depth, breadth] : [breadth, depth];
        const { x, y } = project(centres[index], 1);
        boxes[box] = { x: x - width / 2, y: y - height / 2, width, height };
    });
    const [width, height] = sideways ? [folded.length, folded.breadth] : [folded.breadth, folded.length];
    const room = plan.frame.width / plan.scale;
    loose.forEach((box, index) => (boxes[box] = grid.boxAt(index, room, height + plan.margin)));
    return {
        boxes,
        width: Math.max(width, ...boxes.map((box) => box.x + box.width)),
        height: height + plan.margin + grid.heightIn(room),
        arrows: arrows.map(({ from, to }, index) => {
            const way = Math.sign(layers.layerOf[to] - layers.layerOf[from]);
            const points = lines[index].map((point) => project(point, way));
            return { from: joined[from], to: joined[to], points, backwards: way < 0 };
        }),
    };
}
