// The Bundles view, checked by what is on the screen.
import assert from "node:assert/strict";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { withData } from "./report_pages.mjs";
import { larder, scratch } from "./support.mjs";

/** Runs in the page. Follows each arrow from end to end, and says which boxes it touches. */
function surveyGraph() {
    const frame = document.querySelector(".graph").getBoundingClientRect();
    const nodes = [...document.querySelectorAll(".node")];
    const boxes = nodes.map((node) => ({ name: node.title.split("\n")[0], box: node.getBoundingClientRect() }));
    const holds = ({ left, top, right, bottom }, { x, y }, margin) =>
        x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;
    const touched = (point, margin) => boxes.filter(({ box }) => holds(box, point, margin)).map(({ name }) => name);
    const faults = [];
    const starts = new Set();
    const ends = new Set();
    const arrows = [...document.querySelectorAll(".graph path")].map((arrow) => {
        const line = arrow.cloneNode();
        line.setAttribute("d", arrow.getAttribute("d").replace(/ M.*/, ""));
        const [length, toScreen] = [line.getTotalLength(), arrow.getScreenCTM()];
        const at = (distance) => line.getPointAtLength(distance).matrixTransform(toScreen);
        const name = `${touched(at(0), 1)} > ${touched(at(length), 1)}`;
        for (let distance = 3; distance < length - 3; distance += Math.max(6, length / 40)) {
            if (touched(at(distance), -0.5).length > 0) faults.push(`${name} passes behind a box`);
            if (!holds(frame, at(distance), 0)) faults.push(`${name} leaves the window`);
        }
        const [start, end] = [at(0), at(length)].map(({ x, y }) => `${x.toFixed()},${y.toFixed()}`);
        if (starts.has(start) && ends.has(end)) faults.push(`${name} has no end of its own`);
        starts.add(start);
        ends.add(end);
        return name;
    });
    boxes.forEach(({ name, box }, index) => {
        const corners = [box.left, box.right].flatMap((x) => [box.top, box.bottom].map((y) => ({ x, y })));
        if (!corners.every((corner) => holds(frame, corner, 0))) faults.push(`${name} leaves the window`);
        if (corners.some((corner) => touched(corner, 0.1).length > 1)) faults.push(`${name} overlaps another`);
        if (nodes[index].scrollWidth > nodes[index].clientWidth) faults.push(`${name} is cut`);
    });
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.querySelector(".graph");
    if (scrollWidth > clientWidth || scrollHeight > clientHeight) faults.push("it scrolls");
    const expected = data.bundles.flatMap(({ name, dependencies }) => dependencies.map((to) => `${name} > ${to}`));
    const scale = boxes[0].box.width / nodes[0].offsetWidth;
    return {
        faults,
        arrows: arrows.sort(),
        expected: expected.sort(),
        nodes: nodes.length,
        bundles: data.bundles.length,
        scale,
    };
}

const numbered = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)));

function randomGraph(seed) {
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const count = 4 + below(24);
    return numbered(count, (index) => {
        const others = Array.from({ length: below(4) }, () => below(count)).filter((other) => other !== index);
        return [`b${index}`, [...new Set(others)].map((other) => `b${other}`)];
    });
}

export async function checkGraph(browser, check, anyPage) {
    const pageOf = (name, dependencies) => {
        const names = [...new Set([...Object.keys(dependencies), ...Object.values(dependencies).flat()])];
        return withData(anyPage, name, {
            assets: { addresses: [], sizes: [], homes: [], needs: [], links: [] },
            bundles: names.map((own) => ({ name: own, file: own, size: 900, dependencies: dependencies[own] ?? [] })),
        });
    };
    const expectSound = async (leastScale) => {
        await browser.click("nav a", "Bundles");
        const { faults, arrows, expected, nodes, bundles, scale } = await browser.evaluate(surveyGraph);
        assert.deepEqual(faults, []);
        assert.deepEqual(arrows, expected);
        assert.equal(nodes, bundles);
        assert.ok(scale >= leastScale, `it is drawn at ${scale}`);
    };

    const demo = path.join(scratch, "demo.html");
    larder("report", fileURLToPath(new URL("../../demo/content", import.meta.url)), "-o", demo);
    await check("shows every arrow of the demo", demo, () => expectSound(0.9));

    const long = "environment_forest_highlands_autumn_textures_and_materials_";
    const graphs = {
        cycles: { menu: ["a", "c"], a: ["b", "ui"], b: ["c", "a"], c: ["a"], alone: [] },
        "long names": { [`${long}1`]: [`${long}2`, "ui"], [`${long}2`]: ["ui"], ["x".repeat(400)]: ["ui"] },
        "200 bundles that share one": numbered(200, (index) => [`level${index}`, ["shared"]]),
        "one bundle that uses 200": { all: Object.keys(numbered(200, (index) => [`level${index}`])) },
        "200 bundles with no arrows": numbered(200, (index) => [`level${index}`, []]),
        "a chain": numbered(10, (index) => [`part${index}`, [`part${index + 1}`]]),
        "a long chain": numbered(60, (index) => [`part${index}`, [`part${index + 1}`]]),
        "30 levels in a ring that share one": numbered(30, (index) => [`l${index}`, [`l${(index + 1) % 30}`, "ui"]]),
    };
    for (const [name, graph] of Object.entries(graphs)) {
        await check(`fits ${name} in the window`, pageOf(name, graph), () => expectSound(0.8));
    }
    for (const seed of [1, 2, 3, 4, 5, 6]) {
        await check(`lays out random graph ${seed}`, pageOf(seed, randomGraph(seed)), () => expectSound(0.25));
    }

    await check(
        "shows long names whole, and dashes what closes a cycle",
        pageOf("both", { ...graphs["long names"], p: ["q"], q: ["p"] }),
        async () => {
            await browser.click("nav a", "Bundles");
            assert.ok((await browser.texts(".node b")).includes(`${long}2`));
            assert.equal(await browser.evaluate(() => document.querySelectorAll(".cycle").length), 1);
        },
    );

    await check(
        "marks a search's matches apart from their neighbours",
        pageOf("hub", graphs["200 bundles that share one"]),
        async () => {
            await browser.click("nav a", "Bundles");
            await browser.click(".zoom button", "Zoom in");
            assert.ok((await browser.evaluate(surveyGraph)).faults.includes("it scrolls"));
            await browser.click(".zoom button", "Fit");
            await browser.search("LEVEL199");
            assert.deepEqual(await browser.texts(".node b"), ["level199", "shared"]);
            assert.deepEqual(await browser.texts(".node.match b"), ["level199"]);
            await browser.search("absent");
            assert.deepEqual(await browser.texts("output"), ["No bundle matches."]);
        },
    );

    const ring = numbered(900, (index) => [`b${index}`, [`b${(index + 1) % 900}`]]);
    await check("says when not all fit, and brings in the selected one", pageOf("ring", ring), async () => {
        await browser.click("nav a", "Bundles");
        assert.match((await browser.texts("output"))[0], /^Only \d+ of 900 bundles fit/);
        await browser.evaluate(() => (location.hash += "&bundle=b700"));
        assert.deepEqual(await browser.texts(".node.selected b"), ["b700"]);
    });
}
