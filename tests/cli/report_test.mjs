// The page that `larder report` writes, in a real browser.
import assert from "node:assert/strict";
import test from "node:test";
import { Browser } from "./browser.mjs";
import { checkCooking, checkProblems, checkUnity } from "./report_content_checks.mjs";
import { checkGraph } from "./report_graph_checks.mjs";
import { reportOn, withData } from "./report_pages.mjs";
import { checkUse } from "./report_use_checks.mjs";
import { findProgram, scratch } from "./support.mjs";

const chromium = findProgram("chromium", "chromium-browser", "google-chrome");
if (!chromium) {
    console.log("Chromium is not installed");
    process.exit(77);
}

const views = ["Sizes", "Bundles", "Assets", "Duplicates", "Unused", "Problems"];
const game = {
    "larder.toml": ["forest", "cave"]
        .map((name) => `[[bundle]]\nname = "${name}"\ninclude = ["${name}.json"]\n`)
        .join(""),
    "forest.json": [{ $need: "tiles.png" }, { $need: "tree.png" }, { $link: "cave.json" }],
    "cave.json": [{ $need: "tiles.png" }, { $need: "Root.png" }, { $link: "gone.ogg" }],
    "tiles.png": "t".repeat(8192),
    "tree.png": "r".repeat(2048),
    "root.png": "r".repeat(2048),
    "notes.txt": "n".repeat(1024),
};

function enlarged(page, assetCount, bundleCount) {
    const column = (length, value) => Array.from({ length }, (_, index) => value(index));
    return withData(page, "large", {
        assets: {
            addresses: column(assetCount, (index) => `asset${index}.type${index % 7}`),
            sizes: column(assetCount, (index) => 1000 + (index % 100)),
            homes: column(assetCount, (index) => index % bundleCount),
            needs: column(assetCount, (index) => (index < 2 ? [] : [0, index - 1])),
            links: column(assetCount, () => []),
        },
        bundles: column(bundleCount, (index) => ({
            name: `bundle${index}`,
            file: null,
            size: 0,
            dependencies: [`bundle${(index + 1) % bundleCount}`],
        })),
    });
}

await test("the report", async (suite) => {
    const browser = await Browser.start(chromium, scratch);
    const gamePage = reportOn("game", game);
    /** Whatever `steps` do, the page must raise no error and ask for nothing but itself. */
    const check = (name, page, steps) =>
        suite.test(name, async () => {
            await browser.open(page);
            await steps();
            assert.deepEqual(browser.errors, []);
            assert.equal(browser.requests.length, 1);
        });

    try {
        await check("gives each bundle an area in proportion to its size", gamePage, async () => {
            const shares = await browser.evaluate(() => {
                const area = (box) => box.offsetWidth * box.offsetHeight;
                const whole = area(document.querySelector(".treemap"));
                return [...document.querySelectorAll(".group2")].map((tile) => area(tile) / whole);
            });
            const sizes = [8192, 2048 + 66, 2048 + 65, 1024];
            const total = sizes.reduce((left, right) => left + right);
            assert.equal(shares.length, sizes.length);
            shares.forEach((share, index) => assert.ok(Math.abs(share - sizes[index] / total) < 0.005, `${shares}`));
        });

        await check("zooms into a bundle, and selects an asset", gamePage, async () => {
            await browser.click(".tile", "forest");
            assert.deepEqual(await browser.texts(".trail button"), ["Everything", "forest"]);
            await browser.click(".tile", "tree.png");
            assert.deepEqual(await browser.texts("aside h2"), ["tree.png"]);
            await browser.click(".trail button", "Everything");
            assert.equal((await browser.texts(".group2")).length, 4);
        });

        await check("draws the bundles and their dependencies", gamePage, async () => {
            await browser.click("nav a", "Bundles");
            assert.equal((await browser.texts(".node")).length, 4);
            assert.equal(await browser.evaluate(() => document.querySelectorAll(".graph path").length), 3);
            await browser.click(".node", "cave");
            assert.deepEqual(await browser.texts("aside h3"), ["Depends on 1", "Used by 1", "Assets 2"]);
        });

        await check("searches and sorts assets, and follows their edges both ways", gamePage, async () => {
            await browser.click("nav a", "Assets");
            await browser.search("PNG t");
            await browser.click("th button", "Size");
            assert.deepEqual(await browser.texts("td:first-child"), ["tiles.png", "root.png", "tree.png"]);
            await browser.click("td button", "tiles.png");
            assert.deepEqual(await browser.texts("aside h3"), ["Needed by 2"]);
            await browser.click("aside li button", "forest.json");
            assert.deepEqual(await browser.texts("aside li button"), ["tiles.png", "tree.png", "cave.json"]);
        });

        for (const [kind, page] of [
            ["pack", gamePage],
            ["folder", reportOn("loose", game, { packed: false })],
        ]) {
            await check(`lists a ${kind}'s duplicates, unused files and problems`, page, async () => {
                assert.deepEqual(await browser.texts("nav small"), ["4", "6", "1", "1", "2"]);
                await browser.click("nav a", "Duplicates");
                assert.deepEqual(await browser.texts("td li"), ["root.png in cave", "tree.png in forest"]);
                await browser.click("nav a", "Unused");
                assert.deepEqual(await browser.texts("td"), ["notes.txt", "yes", "1.0 KiB"]);
                await browser.click("nav a", "Problems");
                assert.deepEqual(await browser.texts("td:last-child"), ["taken to mean root.png", "not found"]);
            });
        }

        const markup = ["<!--<script>/a", "a</script><img src=x onerror=throw(1)>", "__proto__/&amp;'\"$&"];
        const markupPage = reportOn("<i>REPORT_DATA", {
            ...Object.fromEntries(markup.map((name) => [name, "same"])),
            "z.json": { $link: "</script><img src=y>\u202egnp.exe" },
        });
        await check("shows names as text", markupPage, async () => {
            for (const view of views) await browser.click("nav a", view);
            assert.deepEqual(await browser.texts("td:nth-child(2)"), ["</script><img src=y>\\u{202e}gnp.exe"]);
            await browser.click("nav a", "Assets");
            assert.deepEqual(await browser.texts("td:first-child"), [...markup, "z.json"].sort());
            await browser.click("td button", markup[2]);
            assert.deepEqual(await browser.texts("h1, aside h2"), ["<i>REPORT_DATA-pack", markup[2]]);
            assert.equal(await browser.evaluate(() => document.images.length), 0);
        });

        await check("has something to say in each view of an empty pack", reportOn("empty", {}), async () => {
            for (const view of views) {
                await browser.click("nav a", view);
                assert.notEqual((await browser.texts(".view")).join(), "");
            }
        });

        await check(
            "stays small at 100,000 assets, and still reaches each",
            enlarged(gamePage, 100_000, 2000),
            async () => {
                await browser.click(".merged");
                assert.equal((await browser.texts(".trail button")).length, 2);
                await browser.click("nav a", "Bundles");
                await browser.search("bundle1999");
                assert.deepEqual((await browser.texts(".node b")).sort(), ["bundle0", "bundle1998", "bundle1999"]);
                await browser.click("nav a", "Assets");
                await browser.click(".more");
                assert.equal((await browser.texts("tbody tr")).length, 400);
                await browser.search("asset99999.");
                await browser.click("td button", "asset99999.");
                assert.match((await browser.texts("aside dd")).at(-1), /in 100,000 assets/);
                await browser.click("aside li button", "asset0.");
                assert.deepEqual(await browser.texts("aside h3"), ["Needed by 99,998"]);
                assert.ok((await browser.evaluate(() => document.querySelectorAll("*").length)) < 10_000);
            },
        );

        await checkGraph(browser, check, gamePage);
        await checkUse(browser, check, gamePage);
        await checkProblems(browser, check);
        await checkUnity(browser, check);
        await checkCooking(browser, check);
    } finally {
        await browser.stop();
    }
});
