// The first half of drawing a graph: which layer each box is in, and which lanes its arrows take between layers.
//
// An arrow that skips a layer gets a lane of its own there, so it never passes behind a box. The many arrows of a hub
// share one lane, a trunk. A trunk only gathers arrows to one box, or only spreads them from one, so none is ambiguous.

/** @typedef {{from: number, to: number, trunk: string}} Arrow Its ends are boxes' numbers. */

const fewestForTrunk = 7;

/**
 * @param {number[][]} targets For each box, those that it points to.
 * @returns {Arrow[]}
 */
function arrowsOf(targets) {
    const arriving = targets.map(() => 0);
    for (const to of targets.flat()) ++arriving[to];
    return targets.flatMap((own, from) =>
        own.map((to) => {
            const isHub = Math.max(arriving[to], own.length) >= fewestForTrunk;
            const trunk = !isHub ? `${from}>${to}` : arriving[to] >= own.length ? `>${to}` : `${from}>`;
            return { from, to, trunk };
        }),
    );
}

/**
 * Names for the places where an arrow starts and ends. Only the arrows of a box's own trunk share one.
 * @type {(arrow: Arrow) => string[]}
 */
const portsOf = ({ from, to, trunk }) => [`${from}>`, `>${to}`].map((own) => (trunk === own ? own : `${from}>${to}`));

/**
 * The boxes with each after those that it points to. An arrow that closes a cycle is turned round for this.
 * @param {number[][]} targets
 */
function sortWithoutCycles(targets) {
    /** @type {number[]} */
    const order = [];
    const seen = new Set();
    /** @param {number} box */
    const visit = (box) => {
        if (seen.has(box)) return;
        seen.add(box);
        targets[box].forEach(visit);
        order.push(box);
    };
    const pointedTo = new Set(targets.flat());
    targets.forEach((_, box) => pointedTo.has(box) || visit(box));
    targets.forEach((_, box) => visit(box));

    const rank = new Map(order.map((box, index) => [box, index]));
    /** @type {{before: number[], after: number[]}[]} */
    const neighbours = targets.map(() => ({ before: [], after: [] }));
    targets.forEach((own, from) => {
        for (const to of own) {
            const [first, second] = Number(rank.get(from)) > Number(rank.get(to)) ? [from, to] : [to, from];
            neighbours[first].after.push(second);
            neighbours[second].before.push(first);
        }
    });
    return { order, neighbours };
}

/**
 * The layer of each box, with at most `capacity` in one. Arrows point to later layers, but for those that close a cycle.
 * @param {ReturnType<typeof sortWithoutCycles>} sorted
 * @param {number} capacity
 */
function assignLayers({ order, neighbours }, capacity) {
    // Counted from the last layer.
    const heights = order.map(() => 0);
    const loads = order.map(() => 0);
    for (const box of order) {
        let height = Math.max(-1, ...neighbours[box].after.map((other) => heights[other])) + 1;
        while (loads[height] >= capacity) ++height;
        ++loads[(heights[box] = height)];
    }
    // A box moves towards those that point to it if that shortens more arrows than it lengthens.
    for (const box of [...order].reverse()) {
        const { before, after } = neighbours[box];
        if (before.length <= after.length) continue;
        let height = Math.min(...before.map((other) => heights[other])) - 1;
        while (height > heights[box] && loads[height] >= capacity) --height;
        --loads[heights[box]];
        ++loads[(heights[box] = height)];
    }
    const used = [...new Set(heights)].sort((left, right) => right - left);
    const layerAt = new Map(used.map((height, layer) => [height, layer]));
    return { layerOf: heights.map((height) => Number(layerAt.get(height))), count: used.length };
}

/**
 * How many lanes each layer needs.
 * @param {Arrow[]} arrows
 * @param {ReturnType<typeof assignLayers>} layers
 */
function countLanes(arrows, { layerOf, count }) {
    const changes = Array.from({ length: count + 1 }, () => 0);
    const byTrunk = groupBy(arrows, ({ from, to, trunk }) => `${trunk} ${layerOf[from] < layerOf[to]}`);
    for (const shared of byTrunk.values()) {
        const ends = shared.flatMap(({ from, to }) => [layerOf[from], layerOf[to]]);
        ++changes[Math.min(...ends) + 1];
        --changes[Math.max(...ends)];
    }
    let open = 0;
    return changes.slice(0, count).map((change) => (open += change));
}
