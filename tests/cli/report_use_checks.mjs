// What makes the page usable: its state, the selection, the mouse and the keyboard.
import assert from "node:assert/strict";
import { reportOn } from "./report_pages.mjs";

export async function checkUse(browser, check, gamePage) {
    await check("keeps searches, sorts, zoom and grouping over a reload", gamePage, async () => {
        await browser.choose("Grouping", "type");
        await browser.click(".tile", ".png");
        await browser.click("nav a", "Bundles");
        await browser.search("cave");
        await browser.click("nav a", "Assets");
        await browser.search("png");
        await browser.click("th button", "Size");
        await browser.click("th button", "Size");
        await browser.reload();
        assert.deepEqual(await browser.texts("td:first-child"), ["root.png", "tree.png", "tiles.png"]);
        assert.deepEqual(await browser.texts("[aria-sort=ascending] button"), ["Size"]);
        await browser.click("nav a", "Bundles");
        assert.ok((await browser.texts(".match b")).includes("cave"));
        await browser.click("nav a", "Sizes");
        assert.deepEqual(await browser.texts(".trail button"), ["Everything", ".png"]);
    });

    await check("zooms out on Back", gamePage, async () => {
        await browser.click(".tile", "forest");
        await browser.click(".tile", ".png");
        assert.equal((await browser.texts(".trail button")).length, 3);
        await browser.back();
        assert.deepEqual(await browser.texts(".trail button"), ["Everything", "forest"]);
        await browser.back();
        assert.deepEqual(await browser.texts(".trail button"), ["Everything"]);
    });

    await check("ignores a URL that no longer fits the data", gamePage, async () => {
        await browser.evaluate(() => (location.hash = "view=x&zoom=in:forest&zoom=past:99&group=x&asset=gone"));
        assert.deepEqual(await browser.texts(".trail button"), ["Everything", "forest"]);
    });

    await check("marks the selection in every view", gamePage, async () => {
        await browser.click(".tile", "root.png");
        assert.deepEqual(await browser.texts(".view .selected b"), ["root.png"]);
        await browser.click("nav a", "Bundles");
        assert.deepEqual(await browser.texts(".view .selected b"), ["cave"]);
        for (const view of ["Assets", "Duplicates", "Problems"]) {
            await browser.click("nav a", view);
            assert.deepEqual(await browser.texts(".view .selected"), ["root.png"], view);
        }
        await browser.click("nav a", "Unused");
        await browser.click("td button", "notes.txt");
        assert.deepEqual(await browser.texts(".view .selected"), ["notes.txt"]);
        await browser.click("aside dd button", "default");
        await browser.click("nav a", "Sizes");
        assert.deepEqual(await browser.texts(".view .selected b"), ["default"]);
    });

    await check("moves nothing under a double click", gamePage, async () => {
        await browser.click(".tile", "forest", 2);
        assert.deepEqual(await browser.texts(".trail button"), ["Everything", "forest"]);
        await browser.click("nav a", "Assets");
        const places = (query) =>
            browser.evaluate(
                (cells) => [...document.querySelectorAll(cells)].map((cell) => cell.getBoundingClientRect().toJSON()),
                query,
            );
        const [headings, cells] = [await places("th"), await places("td")];
        await browser.click("td button", "forest.json", 2);
        assert.deepEqual(await browser.texts("aside h2"), ["forest.json"]);
        assert.deepEqual(await places("td"), cells);
        await browser.search("notes");
        await browser.click("th button", "Size");
        assert.deepEqual(await places("th"), headings);
    });

    await check("takes the keyboard to the details and back", gamePage, async () => {
        const focused = () =>
            browser.evaluate(
                () => document.activeElement.getAttribute("aria-label") ?? document.activeElement.textContent,
            );
        await browser.click("nav a", "Assets");
        await browser.evaluate(() => document.querySelector("td button").focus());
        await browser.press("Enter");
        assert.equal(await focused(), "Details");
        await browser.press("Tab");
        assert.equal(await focused(), "Clear the selection");
        await browser.press("Escape");
        assert.equal(await focused(), "cave.json");
        assert.deepEqual(await browser.texts("aside h2"), []);
        await browser.click("nav a", "Problems");
        await browser.press("Tab");
        await browser.press("Enter");
        assert.equal(await focused(), "Details");
    });

    const long = (index) => `a_rather_long_name_for_the_picture_of_the_forest_${index}.png`;
    const pictures = Object.fromEntries(
        Array.from({ length: 16 }, (_, index) => [long(index), String(index % 10).repeat(900)]),
    );
    await check("wraps a label that its tile has room for", reportOn("pictures", pictures), async () => {
        assert.deepEqual((await browser.texts(".tile.colour1 b")).sort(), Object.keys(pictures).sort());
        const isCut = (tile) => tile.scrollWidth > tile.clientWidth || tile.scrollHeight > tile.clientHeight;
        assert.equal(await browser.evaluate(`() => [...document.querySelectorAll(".tile")].some(${isCut})`), false);
    });

    await check("says which kind each size is", gamePage, async () => {
        assert.match((await browser.texts(".heading p"))[0], /13\.1 KiB uncompressed.* on disk/);
        await browser.choose("Measure", "disk");
        assert.match((await browser.texts("output"))[0], /on disk/);
        await browser.click("nav a", "Bundles");
        for (const summary of await browser.texts(".node small")) assert.match(summary, / on disk$/);
        await browser.click(".node", "forest");
        const sizes = (await browser.texts("aside dd")).filter((fact) => /\d (Ki)?B\b/.test(fact));
        assert.deepEqual(
            sizes.map((fact) => /on disk|uncompressed/.exec(fact)?.[0]),
            ["on disk", "uncompressed", "on disk"],
        );
    });

    const chain = { "a.json": { $need: "b.json" }, "b.json": { $need: "c.json" }, "c.json": { $need: "d" }, d: "1" };
    await check("lists indirect users", reportOn("chain", chain), async () => {
        await browser.evaluate(() => (location.hash = "asset=d"));
        assert.deepEqual(await browser.texts("aside h3"), ["Needed by 1", "Needed indirectly by 2"]);
        assert.deepEqual(await browser.texts("aside li button"), ["c.json", "b.json", "a.json"]);
    });
}
