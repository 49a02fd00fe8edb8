// The geometry of a treemap.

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
