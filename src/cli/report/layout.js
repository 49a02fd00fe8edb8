// Fits a graph to a window: tries it sideways and downwards, with layers of several capacities, and takes the largest.

/** @typedef {{width: number, height: number}} Size */
/** @typedef {{x: number, y: number}} Place */

/**
 * Boxes in rows, as words are in lines.
 * @type {(sizes: Size[], width: number, spacing: number) => {boxes: Box[], height: number}}
 */
const flowInRows = (sizes, width, spacing) => {
    const cell = {
        width: Math.max(0, ...sizes.map((size) => size.width)),
        height: Math.max(0, ...sizes.map((size) => size.height)),
    };
    const inRow = Math.max(1, Math.floor((width + spacing) / (cell.width + spacing)));
    const boxes = sizes.map((_, index) => ({
        x: (index % inRow) * (cell.width + spacing),
        y: Math.floor(index / inRow) * (cell.height + spacing),
        ...cell,
    }));
    return { boxes, height: Math.ceil(sizes.length / inRow) * (cell.height + spacing) };
};

/**
 * One way to lay out the boxes that have arrows, and the least room that it takes.
 * @param {Size[]} sizes
 * @param {Arrow[]} arrows
 * @param {ReturnType<typeof assignLayers>} layers
 * @param {boolean} sideways
 * @param {number} spacing
 */
function measurePlan(sizes, arrows, layers, sideways, spacing) {
    // A box grows until its arrows' ends are apart.
    const ends = sizes.map(() => [new Set(), new Set()]);
    for (const { from, to, trunk } of arrows) {
        const side = layers.layerOf[from] < layers.layerOf[to] ? 1 : 0;
        ends[from][side].add(trunk === `${from}>` ? trunk : `${from}>${to}`);
        ends[to][1 - side].add(trunk === `>${to}` ? trunk : `${from}>${to}`);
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
    const gap = Math.max(36, Math.min(breadth / 16, 90));
    const length = Math.max(0, sum(depths, (depth) => depth + gap) - gap);
    const [width, height] = sideways ? [length, breadth] : [breadth, length];
    const room = { breadth, breadths, spacing, laneBreadth, depths, gap };
    return { layers, sideways, room, width, height, mostSlots: Math.max(1, ...slots) };
}

/**
 * @param {Size[]} sizes Of the boxes.
 * @param {number[][]} targets For each box, the others that it points to.
 * @param {Size} frame
 * @param {number} spacing The least space between boxes.
 */
function planLayout(sizes, targets, frame, spacing) {
    const pointedTo = new Set(targets.flat());
    const numbers = sizes.map((_, box) => box);
    const joined = numbers.filter((box) => pointedTo.has(box) || targets[box].length > 0);
    const joinedAs = new Map(joined.map((box, index) => [box, index]));
    const loose = numbers.filter((box) => !joinedAs.has(box));
    const joinedTargets = joined.map((box) => targets[box].map((to) => Number(joinedAs.get(to))));
    const [arrows, sorted] = [arrowsOf(joinedTargets), sortWithoutCycles(joinedTargets)];
    const [joinedSizes, looseSizes] = [joined, loose].map((boxes) => boxes.map((box) => sizes[box]));
    const margin = joined.length > 0 && loose.length > 0 ? 24 : 0;

    /** @param {Size} size */
    const scaleFor = ({ width, height }) => {
        let scale = Math.min(1, frame.width / Math.max(width, ...looseSizes.map((size) => size.width)));
        const rowsHeight = () => flowInRows(looseSizes, frame.width / scale, spacing).height;
        while ((height + margin + rowsHeight()) * scale > frame.height) scale *= 0.98;
        return scale;
    };
    const plans = [];
    for (let capacity = joined.length; plans.length === 0 || capacity >= 3; capacity = Math.floor(capacity * 0.85)) {
        const layers = assignLayers(sorted, capacity);
        for (const sideways of [true, false]) {
            const plan = measurePlan(joinedSizes, arrows, layers, sideways, spacing);
            plans.push({ ...plan, scale: scaleFor(plan) });
        }
    }
    // The plainer plans come first, and give way only to one that is clearly larger.
    const largest = Math.max(...plans.map(({ scale }) => scale));
    const plan = plans.filter(({ scale }) => scale >= 0.92 * largest)[0];
    return { ...plan, arrows, joined, loose, looseSizes, margin, frame };
}

/**
 * Spends spare room on arrows that are less steep and further apart, and on boxes that stand level with their neighbours.
 * @type {(room: Room, spareAlong: number, spareAcross: number, mostSlots: number) => Room}
 */
const widen = (room, spareAlong, spareAcross, mostSlots) => {
    const extra = Math.min(16, spareAcross / mostSlots);
    return {
        ...room,
        breadth: room.breadth + Math.min(spareAcross, mostSlots * extra + room.breadth / 2),
        breadths: room.breadths.map((own) => own + extra),
        spacing: room.spacing + extra,
        laneBreadth: room.laneBreadth + extra,
        gap: room.gap + Math.min(90, spareAlong / Math.max(1, room.depths.length - 1)),
    };
};

/**
 * Where the boxes and arrows of a plan go, before scaling.
 * @param {ReturnType<typeof planLayout>} plan
 */
function carryOut({
    layers,
    sideways,
    room,
    arrows,
    joined,
    loose,
    looseSizes,
    margin,
    frame,
    scale,
    mostSlots,
    ...least
}) {
    const width = frame.width / scale;
    const rows = flowInRows(looseSizes, width, room.spacing);
    const spareHeight = frame.height / scale - least.height - margin - rows.height;
    const [spareAlong, spareAcross] = sideways
        ? [width - least.width, spareHeight]
        : [spareHeight, width - least.width];
    const widened = widen(room, spareAlong, spareAcross, mostSlots);
    const { gap } = widened;
    const { centres, lines } = arrange(arrows, layers, widened);

    const edges = centres.flatMap(({ across }, index) =>
        [-1, 1].map((side) => across + (side * room.breadths[index]) / 2),
    );
    for (const line of lines) for (const { across } of line) edges.push(across - 4, across + 4);
    const [start, end] = [
        edges.reduce((a, b) => Math.min(a, b), edges[0] ?? 0),
        edges.reduce((a, b) => Math.max(a, b), 0),
    ];
    /** @type {(point: Point) => Place} */
    const placeOf = ({ along, across }) =>
        sideways ? { x: along, y: across - start } : { x: across - start, y: along };
    /** @type {Box[]} */
    const boxes = [];
    joined.forEach((box, index) => {
        const extents = [room.depths[layers.layerOf[index]], room.breadths[index] - room.spacing];
        const [boxWidth, boxHeight] = sideways ? extents : extents.reverse();
        const { x, y } = placeOf(centres[index]);
        boxes[box] = { x: x - boxWidth / 2, y: y - boxHeight / 2, width: boxWidth, height: boxHeight };
    });
    const top = margin + (sideways ? end - start : Math.max(0, sum(room.depths, (depth) => depth + gap) - gap));
    loose.forEach((box, index) => (boxes[box] = { ...rows.boxes[index], y: top + rows.boxes[index].y }));
    return {
        boxes,
        height: top + rows.height,
        width: Math.max(sideways ? 0 : end - start, ...boxes.map((box) => box.x + box.width)),
        arrows: arrows.map(({ from, to }, index) => ({
            from: joined[from],
            to: joined[to],
            points: lines[index].map(placeOf),
            backwards: layers.layerOf[from] > layers.layerOf[to],
        })),
    };
}
