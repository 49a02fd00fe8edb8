// Drives a headless Chromium through its DevTools pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";

const flags = `--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run --disable-sync
    --disable-background-networking --disable-component-update --disable-dev-shm-usage`.split(/\s+/);

export class Browser {
    /** The page's exceptions and logged errors, and the URLs that it has asked for, since it was opened. */
    errors = [];
    requests = [];

    #process;
    #session;
    #replies = new Map();
    #lastId = 0;
    #onLoad;

    static async start(program, folder) {
        const browser = new Browser();
        const words = [
            ...flags,
            "--host-resolver-rules=MAP * ~NOTFOUND",
            `--user-data-dir=${path.join(folder, "profile")}`,
        ];
        // Chromium refuses to start as root with its sandbox.
        if (process.getuid?.() === 0) words.push("--no-sandbox");
        browser.#process = spawn(program, words, { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
        browser.#listen();
        const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
        browser.#session = (await browser.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
        for (const domain of ["Page", "Runtime", "Log", "Network"]) await browser.send(`${domain}.enable`);
        const screen = { width: 1280, height: 800, deviceScaleFactor: 1, mobile: false };
        await browser.send("Emulation.setDeviceMetricsOverride", screen);
        return browser;
    }

    async stop() {
        this.#session = undefined;
        await Promise.all([once(this.#process, "exit"), this.send("Browser.close").catch(() => {})]);
    }

    send(method, params = {}) {
        const id = ++this.#lastId;
        this.#process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.#session })}\0`);
        return new Promise((resolve, reject) => this.#replies.set(id, { resolve, reject }));
    }

    async open(file) {
        this.errors = [];
        this.requests = [];
        await this.#load("Page.navigate", { url: pathToFileURL(file).href });
    }

    async reload() {
        this.requests = [];
        await this.#load("Page.reload");
    }

    /** To an earlier place in the same page. */
    back() {
        return this.evaluate(
            () =>
                new Promise((done) => {
                    addEventListener("hashchange", () => done(), { once: true });
                    history.back();
                }),
        );
    }

    /** Calls `code(...values)` in the page, once the page has drawn what it was going to. */
    async evaluate(code, ...values) {
        // A link's `hashchange` can come after the next frame, and what it shows is drawn in the frame after that.
        const drawn = async () => {
            const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
            do await frame();
            while ((window.heardOf ?? location.href) !== location.href);
            await frame();
        };
        const expression = `(${drawn})().then(() => (${code})(...${JSON.stringify(values)}))`;
        const reply = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
        return reply.result.value;
    }

    /** The text of each visible match. */
    texts(selector) {
        const visible = (query) => [...document.querySelectorAll(query)].filter((found) => found.offsetParent);
        return this.evaluate(`(query) => (${visible})(query).map((found) => found.textContent)`, selector);
    }

    /** With the mouse, near the top left of the first visible match whose title or text starts with `text`. */
    async click(selector, text = "", times = 1) {
        const locate = (query, start) => {
            const target = [...document.querySelectorAll(query)].find(
                (found) => found.offsetParent && (found.title || found.textContent).startsWith(start),
            );
            if (!target) throw new Error(`no ${query} starts with "${start}"`);
            target.scrollIntoView({ block: "center" });
            const { x, y } = target.getBoundingClientRect();
            return { x: x + 6, y: y + 6 };
        };
        const point = await this.evaluate(locate, selector, text);
        for (let clickCount = 1; clickCount <= times; ++clickCount) {
            for (const type of ["mousePressed", "mouseReleased"]) {
                await this.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount });
            }
        }
    }

    async press(key) {
        const event = { key, windowsVirtualKeyCode: { Tab: 9, Enter: 13, Escape: 27 }[key] };
        await this.send("Input.dispatchKeyEvent", { type: "keyDown", ...event, text: key === "Enter" ? "\r" : "" });
        await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }

    /** In the menu that has this label. */
    choose(label, value) {
        const pick = (name, chosen) =>
            Object.assign(document.querySelector(`select[aria-label="${name}"]`), { value: chosen }).dispatchEvent(
                new Event("change"),
            );
        return this.evaluate(pick, label, value);
    }

    /** Replaces what is in the visible search field. */
    async search(text) {
        await this.click("input");
        await this.evaluate(() => document.activeElement.select());
        await this.send("Input.insertText", { text });
    }

    async #load(method, params) {
        const loaded = new Promise((resolve) => (this.#onLoad = resolve));
        await this.send(method, params);
        await loaded;
        await this.evaluate(() => {
            window.heardOf = location.href;
            addEventListener("hashchange", ({ newURL }) => (window.heardOf = newURL));
        });
    }

    #listen() {
        let pending = "";
        this.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
            const messages = (pending + text).split("\0");
            pending = messages.pop();
            for (const message of messages) this.#receive(JSON.parse(message));
        });
        this.#process.on("exit", (status) => {
            for (const { reject } of this.#replies.values()) reject(new Error(`the browser exited with ${status}`));
        });
    }

    #receive({ id, result, error, method, params }) {
        if (error) this.#replies.get(id).reject(new Error(error.message));
        else if (id) this.#replies.get(id).resolve(result);
        else if (method === "Page.loadEventFired") this.#onLoad?.();
        else if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
        else if (method === "Runtime.exceptionThrown") this.errors.push(params.exceptionDetails.exception.description);
        else if (method === "Log.entryAdded" && params.entry.level === "error") this.errors.push(params.entry.text);
    }
}
