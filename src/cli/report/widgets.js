// What the views are made of. Names reach the page only as text nodes and attributes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Child[]} children
 */
function element(tag, className = "", ...children) {
    const made = document.createElement(tag);
    if (className) made.className = className;
    made.append(...children.map((child) => (typeof child === "string" ? visible(child) : child)));
    return made;
}

/** @type {(className: string, label: Child, act: () => void) => HTMLButtonElement} */
const button = (className, label, act) => Object.assign(element("button", className, label), { onclick: act });

/**
 * A button that leads elsewhere. It ignores the second half of a double click, which was aimed at what was there before.
 * @type {typeof button}
 */
const linkButton = (className, label, act) =>
    Object.assign(element("button", className, label), {
        onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || act(),
    });

/** @type {(...children: Child[]) => HTMLElement} */
const note = (...children) => element("p", "note", ...children);

/** @type {(lines: string[]) => HTMLElement} */
const nameInLines = (lines) => element("b", "", ...lines.map((line) => element("span", "", line)));

/** @type {(target: Element, marked: boolean) => void} */
const markSelected = (target, marked) => {
    target.classList.toggle("selected", marked);
    if (marked) target.setAttribute("aria-current", "true");
    else target.removeAttribute("aria-current");
};

/** @param {ParentNode} within */
function markSelectedLinks(within) {
    const { asset, bundle } = selection();
    for (const link of within.querySelectorAll("[data-asset], [data-bundle]")) {
        const isAsset = link.getAttribute("data-asset") === asset?.address;
        markSelected(link, isAsset || link.getAttribute("data-bundle") === bundle?.name);
    }
}

/**
 * Plain text if there is no such thing.
 * @type {(key: "asset" | "bundle", name: string, exists: boolean) => HTMLElement}
 */
const linkTo = (key, name, exists) => {
    if (!exists) return element("span", "", name);
    const link = linkButton("link", "", () => select({ [key]: name }));
    // A long name breaks between its folders.
    link.append(
        ...visible(shortName(name))
            .split("/")
            .flatMap((part, index) => (index === 0 ? [part] : ["/", element("wbr"), part])),
    );
    if (shortName(name) !== name) link.title = visible(name);
    link.dataset[key] = name;
    return link;
};

/** @type {(address: string) => HTMLElement} */
const assetLink = (address) => linkTo("asset", address, assetAt.has(address));

/** @type {(name: string) => HTMLElement} */
const bundleLink = (name) => linkTo("bundle", name, bundleNamed.has(name));

/** @type {(labels: string[]) => HTMLElement} */
const labelList = (labels) => element("span", "", ...labels.map((label) => element("span", "label", label)));

/**
 * Fills `parent` a page at a time, so that a list of any length opens at once. Gives the button for the next page.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => Node} render
 * @param {number} pageSize
 */
function fillInPages(parent, items, render, pageSize) {
    const more = button("more", "", () => {
        const shown = parent.childElementCount;
        parent.append(...items.slice(shown, shown + pageSize).map(render));
        markSelectedLinks(parent);
        more.textContent = `Show more (${withCommas(items.length - parent.childElementCount)} left)`;
        more.hidden = parent.childElementCount === items.length;
    });
    more.click();
    return more;
}

/** @type {<T>(items: T[], render: (item: T) => Child[], pageSize?: number) => HTMLElement} */
const pagedList = (items, render, pageSize = 50) => {
    const list = element("ul");
    const more = fillInPages(list, items, (item) => element("li", "", ...render(item)), pageSize);
    return element("div", "", list, more);
};

/**
 * A list under a heading, or nothing.
 * @type {<T>(title: string, items: T[], render: (item: T) => Child[], pageSize?: number) => Child}
 */
const section = (title, items, render, pageSize = 20) => {
    if (items.length === 0) return "";
    const heading = element("h3", "", title, " ", element("small", "", withCommas(items.length)));
    return element("section", "", heading, pagedList(items, render, pageSize));
};

/**
 * A search field that keeps its text in the URL under `key`. `matches` gives the items whose text has every word.
 * @template T
 * @param {string} key
 * @param {string} hint
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 */
function searchField(key, hint, items, textOf) {
    const field = Object.assign(element("input"), { type: "search", placeholder: hint });
    field.setAttribute("aria-label", hint);
    field.oninput = () => amend({ [key]: field.value });
    watch([key], (place) => {
        const text = place.get(key) ?? "";
        if (field.value !== text) field.value = text;
    });
    /** @type {string[] | undefined} */
    let texts;
    const isActive = () => field.value.trim() !== "";
    const matches = () => {
        if (!isActive()) return items;
        const known = (texts ??= items.map((item) => folded(textOf(item))));
        const words = folded(field.value).split(/\s+/);
        return items.filter((_, index) => words.every((word) => known[index].includes(word)));
    };
    return { field, isActive, matches };
}

/**
 * A menu that keeps its choice in the URL under `key`. Each choice is a value and its text; the first is the default.
 * @param {string} key
 * @param {string} name
 * @param {[string, string][]} choices
 * @param {Changes} alongside What else a new choice changes.
 */
function menu(key, name, choices, alongside) {
    const made = element("select", "", ...choices.map(([value, text]) => new Option(text, value)));
    made.setAttribute("aria-label", name);
    made.onchange = () => go({ ...alongside, [key]: made.selectedIndex === 0 ? "" : made.value });
    watch([key], (place) => {
        made.selectedIndex = Math.max(
            0,
            choices.findIndex(([value]) => value === place.get(key)),
        );
    });
    return made;
}
