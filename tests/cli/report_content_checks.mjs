// What the page says of problems, of a Unity build, and of cooked assets.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { reportOn } from "./report_pages.mjs";
import { larder, makeContent, scratch } from "./support.mjs";

const inProject = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

function pageFor(folder) {
    const page = path.join(scratch, `${path.basename(folder)}.html`);
    larder("report", folder, "-o", page);
    return page;
}

/** Runs in the page. */
const factsShown = () =>
    Object.fromEntries(
        [...document.querySelectorAll("dt")].map((name) => [name.textContent, name.nextSibling.textContent]),
    );

export async function checkProblems(browser, check) {
    const stale = {
        "larder.toml": 'exclude = ["*.psd"]',
        "level.json": [{ $need: "old/rock.png" }, { $link: "sky.psd" }],
        "cave/rock.png": "1",
        "hill/rock.png": "2",
        "sky.psd": "3",
    };
    const unread = { "a.stl": '(image "b.png")', "c.stl": "", "d.sprite": "", "b.png": "1" };
    for (const packed of [true, false]) {
        const kind = packed ? "pack" : "folder";
        await check(
            `says what a ${kind}'s stale reference may have meant`,
            reportOn(`stale-${kind}`, stale, { packed }),
            async () => {
                await browser.click("nav a", "Problems");
                assert.deepEqual(await browser.texts("td:last-child"), [
                    "not found; did you mean cave/rock.png or hill/rock.png?",
                    "not found",
                ]);
                if (!packed) assert.match((await browser.texts("td:nth-child(2)"))[1], /excluded by "\*\.psd"/);
                await browser.click("td button", "hill/rock.png");
                assert.deepEqual(await browser.texts("aside h2"), ["hill/rock.png"]);
            },
        );

        await check(
            `names the formats of a ${kind} that were not read`,
            reportOn(`unread-${kind}`, unread, { packed }),
            async () => {
                await browser.click("nav a", "Problems");
                assert.match((await browser.texts(".view .note"))[0], /No references were found/);
                assert.deepEqual(await browser.texts(".unread li"), [".stl 2 files", ".sprite 1 file"]);
                assert.deepEqual(await browser.texts("pre div"), [
                    "[[scan]]",
                    'files = ["*.stl", "*.sprite"]',
                    'as = "paths"',
                ]);
                const advice = (await browser.texts("pre div")).join("\n");
                const mended = makeContent(`mended-${kind}`, { ...unread, "larder.toml": advice });
                assert.match(larder("ls", mended), /links to b\.png/);
            },
        );
    }

    const cyclic = makeContent("cyclic", {
        "a.json": { $need: "b.json" },
        "b.json": { $need: "a.json" },
        "c.tmx": "<map",
    });
    assert.throws(() => larder("report", cyclic, "-o", `${cyclic}.html`), { status: 1 });
    await check("lists errors and warnings", `${cyclic}.html`, async () => {
        assert.deepEqual(await browser.texts("nav .bad"), ["2"]);
        await browser.click("nav a", "Problems");
        assert.deepEqual((await browser.texts(".view h3")).slice(0, 2), ["Errors 1", "Warnings 1"]);
        assert.match((await browser.texts("li .bad"))[0], /a\.json -> b\.json -> a\.json/);
    });
}

export async function checkUnity(browser, check) {
    const build = path.join(scratch, "unity");
    fs.cpSync(inProject("tests/unity/fixtures/addressables"), build, { recursive: true });
    const page = pageFor(build);

    await check("finds a Unity asset by its label, and gives all that loads with it", page, async () => {
        await browser.click("nav a", "Assets");
        await browser.search("actors");
        assert.deepEqual(await browser.texts("td:first-child button"), ["assets/hero.png", "assets/ship.prefab"]);
        assert.deepEqual(await browser.texts("td .label"), ["actors", "pre_load", "actors"]);
        await browser.click("td button", "ship.bundle#assets/ship.prefab");
        const facts = await browser.evaluate(factsShown);
        assert.equal(facts["Also loads as"], "Player");
        assert.equal(facts["Size of its object"], "32 B uncompressed");
        assert.equal(facts["With all it needs"], "988 B uncompressed");
        assert.match(facts.Opens, /^3 bundles, .* on disk$/);
    });

    await check("lists a Unity asset's indirect users", page, async () => {
        await browser.evaluate(() => (location.hash = "asset=Windows/art.bundle%23assets/hero.png"));
        assert.deepEqual(await browser.texts("aside h3"), ["Needed by 1", "Needed indirectly by 2"]);
    });

    await check("names duplicates, finds them by class, and proposes a bundle", page, async () => {
        await browser.click("nav a", "Duplicates");
        await browser.search("mesh");
        assert.deepEqual(await browser.texts("td strong"), []);
        await browser.search("texture2d");
        assert.deepEqual(await browser.texts("td strong"), ["Texture2D Noise"]);
        await browser.click("summary");
        assert.match((await browser.texts("summary"))[0], /would save \d+ B uncompressed, about \d+ B of download/);
        assert.deepEqual(await browser.texts("details h3"), ["Move into it 1", "Shared by 2"]);
        await browser.click("details button", "ship.bundle");
        assert.deepEqual(await browser.texts("aside h2"), ["ship.bundle"]);
    });
}

export async function checkCooking(browser, check) {
    const onePixel = "\0\0\x02\0\0\0\0\0\0\0\0\0\x01\0\x01\0\x18\0\x01\x02\x03";
    const files = { "larder.toml": '[[cook]]\nfiles = "*.tga"\nwith = "texture"', "dot.tga": onePixel, "a.txt": "1" };
    await check("shows what was cooked, into what, and both sizes", reportOn("cooked", files), async () => {
        await browser.click("nav a", "Assets");
        await browser.search("cooked");
        assert.deepEqual((await browser.texts("td")).slice(0, 4), ["dot.tga", "default", "ktx2", "21 B"]);
        await browser.click("td button", "dot.tga");
        const facts = await browser.evaluate(factsShown);
        assert.deepEqual([facts.Cooked, facts["Source file"]], ["ktx2, by texture", "21 B"]);
        assert.match(facts.Size, /^\d{3} B uncompressed$/);
    });
}
