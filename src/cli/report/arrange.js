// The second half of drawing a graph: the order of the boxes and lanes in each layer, and where they and the arrows go.
// Breadths, and places "across", are measured in the way that a layer runs.

/**
 * A box or a lane.
 * @typedef {object} Slot
 * @property {number} layer
 * @property {number} breadth With the space around it.
 * @property {number} centre
 * @property {boolean} isLane
 * @property {Set<Slot>[]} joined Its neighbours in the layer before, and in the layer after.
 */

/** @typedef {{layer: number, side: number, across: number}} Point On a layer's near side (-1), middle or far side. */

/**
 * @typedef {object} Room
 * @property {number} breadth Of the whole picture.
 * @property {number[]} breadths Of each box, with `spacing`.
 * @property {number} spacing
 * @property {number} laneBreadth
 */

/**
 * @param {Arrow[]} arrows
 * @param {ReturnType<typeof assignLayers>} layers
 * @param {number[]} breadths
 * @param {number} laneBreadth
 */
function makeSlots(arrows, { layerOf, count }, breadths, laneBreadth) {
    /** @type {Slot[][]} */
    const rows = Array.from({ length: count }, () => []);
    /** @type {(layer: number, breadth: number, isLane: boolean) => Slot} */
    const add = (layer, breadth, isLane) => {
        const slot = { layer, breadth, isLane, centre: 0, joined: [new Set(), new Set()] };
        rows[layer].push(slot);
        return slot;
    };
    const boxes = layerOf.map((layer, box) => add(layer, breadths[box], false));
    /** @type {Map<string, Slot>} */
    const lanes = new Map();
    const routes = arrows.map(({ from, to, trunk }) => {
        const way = Math.sign(layerOf[to] - layerOf[from]);
        const route = [boxes[from]];
        for (let layer = layerOf[from] + way; layer !== layerOf[to]; layer += way) {
            const key = `${trunk} ${layer}`;
            const lane = lanes.get(key) ?? add(layer, laneBreadth, true);
            lanes.set(key, lane);
            route.push(lane);
        }
        route.push(boxes[to]);
        route.slice(1).forEach((slot, index) => {
            const [earlier, later] = way > 0 ? [route[index], slot] : [slot, route[index]];
            earlier.joined[1].add(later);
            later.joined[0].add(earlier);
        });
        return route;
    });
    return { rows, boxes, routes };
}

/**
 * Moves the slots, in their order, as near to `wishes` as they can be without overlapping or leaving `breadth`.
 * @type {(row: Slot[], wishes: number[], breadth: number) => void}
 */
const settle = (row, wishes, breadth) => {
    // Slots that would overlap move as one block, by the mean of what each wants. Lanes count for more, to stay straight.
    /** @type {{count: number, weight: number, shift: number}[]} */
    const blocks = [];
    let used = 0;
    row.forEach((slot, index) => {
        slot.centre = used + slot.breadth / 2;
        used += slot.breadth;
        let block = { count: 1, weight: slot.isLane ? 4 : 1, shift: wishes[index] - slot.centre };
        for (let last; (last = blocks[blocks.length - 1]) && last.shift > block.shift; blocks.pop()) {
            const weight = last.weight + block.weight;
            const shift = (last.shift * last.weight + block.shift * block.weight) / weight;
            block = { count: last.count + block.count, weight, shift };
        }
        blocks.push(block);
    });
    const shifts = blocks.flatMap(({ count, shift }) =>
        Array(count).fill(Math.max(0, Math.min(shift, breadth - used))),
    );
    row.forEach((slot, index) => (slot.centre += shifts[index]));
};

/** @type {(slot: Slot, sides: number[]) => number} */
const wishOf = (slot, sides) => {
    const others = sides.flatMap((side) => [...slot.joined[side]]);
    return others.length === 0 ? slot.centre : sum(others, (other) => other.centre) / others.length;
};

/** @param {Slot[][]} rows */
function countCrossings(rows) {
    return sum(rows, (row) => {
        const ends = row.flatMap((slot) => [...slot.joined[1]].map(({ centre }) => centre).sort((a, b) => a - b));
        let crossings = 0;
        for (let first = 0; first < ends.length; ++first) {
            for (let second = first + 1; second < ends.length; ++second) if (ends[first] > ends[second]) ++crossings;
        }
        return crossings;
    });
}

/**
 * Sweeps to and fro, putting each slot level with its neighbours, and keeps the order in which fewest arrows cross.
 * @type {(rows: Slot[][], breadth: number) => void}
 */
const untangle = (rows, breadth) => {
    /** @type {(row: Slot[], sides: number[], reorder: boolean) => void} */
    const level = (row, sides, reorder) => {
        const wishes = new Map(row.map((slot) => [slot, wishOf(slot, sides)]));
        if (reorder) row.sort((left, right) => Number(wishes.get(left)) - Number(wishes.get(right)));
        settle(
            row,
            row.map((slot) => Number(wishes.get(slot))),
            breadth,
        );
    };
    const centre = () =>
        rows.forEach((row) =>
            settle(
                row,
                row.map(() => breadth / 2),
                breadth,
            ),
        );
    centre();
    let best = { crossings: Infinity, orders: rows };
    for (let sweep = 0; sweep < 12; ++sweep) {
        const side = sweep % 2;
        for (const row of side === 0 ? rows : [...rows].reverse()) level(row, [side], true);
        const crossings = countCrossings(rows);
        if (crossings <= best.crossings) best = { crossings, orders: rows.map((row) => [...row]) };
    }
    best.orders.forEach((order, layer) => (rows[layer] = order));
    centre();
    for (let pass = 0; pass < 12; ++pass) for (const row of rows) level(row, [0, 1], false);
};

/**
 * Where each route meets its first and its last box. On a box's side, the ends are apart and do not cross.
 * @param {Arrow[]} arrows
 * @param {Slot[][]} routes
 * @param {number} spacing The part of a box's breadth that is empty.
 */
function placeEnds(arrows, routes, spacing) {
    const ends = arrows.flatMap((arrow, index) => {
        const [route, [start, end]] = [routes[index], portsOf(arrow)];
        return [
            { box: route[0], next: route[1], key: start, across: 0 },
            { box: route[route.length - 1], next: route[route.length - 2], key: end, across: 0 },
        ];
    });
    for (const [box, own] of groupBy(ends, (end) => end.box)) {
        for (const side of groupBy(own, ({ next }) => next.layer).values()) {
            const ports = [...groupBy(side, ({ key }) => key).values()]
                .map((shared) => ({ shared, towards: sum(shared, ({ next }) => next.centre) / shared.length }))
                .sort((left, right) => left.towards - right.towards);
            const step = Math.min(22, (box.breadth - spacing - 4) / ports.length);
            ports.forEach(({ shared }, port) => {
                for (const end of shared) end.across = box.centre + (port - (ports.length - 1) / 2) * step;
            });
        }
    }
    return arrows.map((_, index) => [ends[2 * index].across, ends[2 * index + 1].across]);
}

/**
 * Gives the middle of each box, and for each arrow its points: a curve joins the first two, a straight line the next, and
 * so on by turns.
 * @param {Arrow[]} arrows
 * @param {ReturnType<typeof assignLayers>} layers
 * @param {Room} room
 */
function arrange(arrows, layers, { breadth, breadths, spacing, laneBreadth }) {
    const { rows, boxes, routes } = makeSlots(arrows, layers, breadths, laneBreadth);
    untangle(rows, breadth);
    const ends = placeEnds(arrows, routes, spacing);
    /** @type {Point[][]} */
    const lines = routes.map((route, index) => {
        const way = route[1].layer - route[0].layer;
        const sides = route.flatMap(({ layer, centre }) =>
            [-way, way].map((side) => ({ layer, side, across: centre })),
        );
        const points = sides.slice(1, -1);
        [points[0].across, points[points.length - 1].across] = ends[index];
        return points;
    });
    return { centres: boxes.map(({ layer, centre }) => ({ layer, side: 0, across: centre })), lines };
}
