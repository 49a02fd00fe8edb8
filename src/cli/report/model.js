// The report's data, joined up. The scripts are one program, in the order that page.html gives.
"use strict";

/** @type {ReportData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");

/** @type {<T>(items: T[], amount: (item: T) => number) => number} */
const sum = (items, amount) => items.reduce((total, item) => total + amount(item), 0);

/** @type {(items: {size: number}[]) => number} */
const totalSize = (items) => sum(items, (item) => item.size);

/** @type {<T, Key>(items: T[], keyOf: (item: T) => Key) => Map<Key, T[]>} */
const groupBy = (items, keyOf) => {
    const groups = new Map();
    for (const item of items) {
        const key = keyOf(item);
        if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
    return groups;
};

/**
 * All that `next` leads to from `start`, without `start`.
 * @type {<T>(start: T, next: (item: T) => T[]) => T[]}
 */
const reachedFrom = (start, next) => {
    const reached = new Set([start]);
    for (const item of reached) next(item).forEach((other) => reached.add(other));
    return [...reached].slice(1);
};

/** @param {string} address */
function typeOf(address) {
    const name = address.slice(address.lastIndexOf("/") + 1);
    const dot = name.lastIndexOf(".");
    return dot > 0 ? name.slice(dot).toLowerCase() : "no extension";
}

function joinBundles() {
    const homeless = data.assets.homes.includes(data.bundles.length);
    const listed = [
        ...data.bundles,
        ...(homeless ? [{ name: "no bundle", file: null, size: 0, dependencies: [] }] : []),
    ];
    /** @type {Bundle[]} */
    const joined = listed.map((bundle) => ({ ...bundle, content: 0, assets: [], dependencies: [], dependants: [] }));
    const named = new Map(joined.map((bundle) => [bundle.name, bundle]));
    joined.forEach((bundle, index) => {
        bundle.dependencies = listed[index].dependencies.flatMap((name) => named.get(name) ?? []);
        for (const dependency of bundle.dependencies) dependency.dependants.push(bundle);
    });
    return joined;
}

/** @param {Bundle[]} homes */
function joinAssets(homes) {
    const columns = data.assets;
    /** @type {string[]} */
    const nothing = [];
    /** @type {Asset[]} */
    const joined = columns.addresses.map((address, index) => ({
        address,
        size: columns.sizes[index],
        type: columns.classes?.[index] || typeOf(address),
        keys: columns.keys?.[index] ?? nothing,
        labels: columns.labels?.[index] ?? nothing,
        total: columns.totals?.[index] ?? undefined,
        cooked: columns.cooked?.[index] ?? undefined,
        bundle: homes[columns.homes[index]],
        needs: [],
        links: [],
        neededBy: [],
        linkedFrom: [],
    }));
    joined.forEach((asset, index) => {
        asset.bundle.assets.push(asset);
        asset.bundle.content += asset.size;
        asset.needs = columns.needs[index].map((other) => joined[other]);
        asset.links = columns.links[index].map((other) => joined[other]);
        // A Unity asset links to those that Unity itself loads with it.
        if (data.kind === "unity") [asset.needs, asset.links] = [[...asset.needs, ...asset.links], []];
        for (const other of asset.needs) other.neededBy.push(asset);
        for (const other of asset.links) other.linkedFrom.push(asset);
    });
    return joined;
}

const bundles = joinBundles();
const assets = joinAssets(bundles);
const bundleNamed = new Map(bundles.map((bundle) => [bundle.name, bundle]));
const assetAt = new Map(assets.map((asset) => [asset.address, asset]));

/** Whether bundles are files, and so have a size on disk. */
const isBuilt = data.bundles.some((bundle) => bundle.file !== null);

/** @type {(bundle: Bundle) => number} */
const shownSize = (bundle) => (isBuilt ? bundle.size : bundle.content);

/** A Unity address names one object, which may be tiny and bring in many others. */
const ownSizeTitle = data.kind === "unity" ? "Size of its object" : "Size";

/** @type {(asset: Asset) => number} */
const loadedSize = (asset) => asset.total ?? asset.size;
