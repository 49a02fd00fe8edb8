// All that the reader has chosen lives in the URL's fragment, so that reloading, Back and bookmarks work.

const currentPlace = () => new URLSearchParams(location.hash.slice(1));

/** @typedef {Record<string, string | string[]>} Changes An empty value removes the key. */

/** @param {Changes} changes */
function fragmentWith(changes) {
    const place = currentPlace();
    for (const [key, values] of Object.entries(changes)) {
        place.delete(key);
        for (const value of [values].flat()) if (value !== "") place.append(key, value);
    }
    return `#${place}`;
}

/** @type {(() => void)[]} */
const watchers = [];
const tellWatchers = () => watchers.forEach((watcher) => watcher());
addEventListener("hashchange", tellWatchers);

/**
 * Calls `draw` now, and whenever one of `keys` changes.
 * @param {string[]} keys
 * @param {(place: URLSearchParams) => void} draw
 */
function watch(keys, draw) {
    let drawn = "";
    const watcher = () => {
        const place = currentPlace();
        const values = JSON.stringify(keys.map((key) => place.getAll(key)));
        if (values === drawn) return;
        drawn = values;
        draw(place);
    };
    watchers.push(watcher);
    watcher();
}

/**
 * A step that Back undoes.
 * @param {Changes} changes
 */
function go(changes) {
    location.hash = fragmentWith(changes);
    tellWatchers();
}

/**
 * A change too small for a step of its own, such as a letter of a search.
 * @param {Changes} changes
 */
function amend(changes) {
    location.replace(fragmentWith(changes));
    tellWatchers();
}

const selectionKeys = ["asset", "bundle"];

/** An asset or a bundle or neither, and the bundle that it is or is in. */
function selection(place = currentPlace()) {
    const asset = assetAt.get(place.get("asset") ?? "");
    const bundle = asset ? undefined : bundleNamed.get(place.get("bundle") ?? "");
    return { asset, bundle, home: asset?.bundle ?? bundle };
}

/** @param {{asset?: string, bundle?: string}} chosen */
function select(chosen) {
    go({ asset: "", bundle: "", ...chosen });
    dispatchEvent(new Event("chosen"));
}
