// What the views are made of. Names reach the page only as text nodes and titles.

/** @param {number} bytes */
function formatSize(bytes) {
    const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let unit = 0;
    for (; bytes >= 1023.95 && unit < units.length - 1; ++unit) bytes /= 1024;
    return `${bytes.toFixed(unit === 0 ? 0 : 1)} ${units[unit]}`;
}

/** @type {(count: number) => string} */
const withCommas = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${withCommas(count)} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Spells out the characters that would hide, or reorder their neighbours.
 * @param {string} text
 */
function visible(text) {
    return text.replace(
        /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
        (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`,
    );
}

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

/** @type {(text: string) => HTMLElement} */
const note = (text) => element("p", "note", text);

/** The view and what is selected live in the URL's fragment, so that Back and bookmarks work. */
const currentPlace = () => new URLSearchParams(location.hash.slice(1));

/** @param {{asset?: string, bundle?: string}} selection */
function select(selection) {
    location.hash = String(new URLSearchParams({ view: currentPlace().get("view") ?? "sizes", ...selection }));
}

/**
 * Plain text if there is no such asset.
 * @param {string} address
 */
function assetLink(address) {
    return assetAt.has(address)
        ? button("link", address, () => select({ asset: address }))
        : element("span", "", address);
}

/** @param {string} name */
function bundleLink(name) {
    return bundleNamed.has(name) ? button("link", name, () => select({ bundle: name })) : element("span", "", name);
}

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
        more.textContent = `Show more (${withCommas(items.length - parent.childElementCount)} left)`;
        more.hidden = parent.childElementCount === items.length;
    });
    more.click();
    return more;
}

/** @type {<T>(items: T[], render: (item: T) => Child[], pageSize?: number) => HTMLElement} */
const pagedList = (items, render, pageSize = 50) => {
    const list = element("ul");
    return element(
        "div",
        "",
        list,
        fillInPages(list, items, (item) => element("li", "", ...render(item)), pageSize),
    );
};

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("\\", "/");

/**
 * A search field. On each change, `show` gets the items whose text has every word.
 * @template T
 * @param {string} hint
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 * @param {(matches: T[]) => void} show
 */
function searchField(hint, items, textOf, show) {
    const field = Object.assign(element("input"), { type: "search", placeholder: hint, ariaLabel: hint });
    /** @type {string[] | undefined} */
    let texts;
    field.oninput = () => {
        const known = (texts ??= items.map((item) => folded(textOf(item))));
        const words = folded(field.value).split(/\s+/);
        show(items.filter((_, index) => words.every((word) => known[index].includes(word))));
    };
    return field;
}

/** @type {<Row>(rows: Row[], column: Column<Row>, ascending: boolean) => Row[]} */
const sortedBy = (rows, column, ascending) => {
    const keyOf = column.number ?? column.text ?? (() => 0);
    const sign = ascending ? 1 : -1;
    return rows
        .map((row) => ({ row, key: keyOf(row) }))
        .sort((left, right) => (left.key < right.key ? -sign : left.key > right.key ? sign : 0))
        .map(({ row }) => row);
};

/**
 * A table to search and sort.
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {{hint: string, textOf: (row: Row) => string, summary: (rows: Row[]) => string}} search
 */
function table(rows, columns, { hint, textOf, summary }) {
    let matches = rows;
    /** @type {{column: Column<Row>, ascending: boolean} | undefined} */
    let order;
    const status = element("output");
    const footer = element("div");
    /** @param {Column<Row>} column */
    const alignment = (column) => (column.number ? "number" : "");
    const headings = columns.map((column) => {
        const sort = () => {
            order = { column, ascending: order?.column === column ? !order.ascending : !column.number };
            for (const heading of headings) heading.removeAttribute("aria-sort");
            headings[columns.indexOf(column)].setAttribute("aria-sort", order.ascending ? "ascending" : "descending");
            draw();
        };
        return element(
            "th",
            alignment(column),
            column.number || column.text ? button("", column.title, sort) : column.title,
        );
    });
    const body = element("tbody");
    /** @param {Row} row */
    const line = (row) =>
        element("tr", "", ...columns.map((column) => element("td", alignment(column), column.cell(row))));
    const draw = () => {
        status.textContent = summary(matches);
        body.replaceChildren();
        footer.replaceChildren(
            fillInPages(body, order ? sortedBy(matches, order.column, order.ascending) : matches, line, 200),
        );
    };
    const field = searchField(hint, rows, textOf, (found) => {
        matches = found;
        draw();
    });
    draw();
    const grid = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
    return element("div", "", element("div", "tools", field, status), grid, footer);
}

/**
 * A list under a heading, or nothing.
 * @type {<T>(title: string, items: T[], render: (item: T) => Child[]) => Child}
 */
const section = (title, items, render) => {
    if (items.length === 0) return "";
    const heading = element("h3", "", title, " ", element("small", "", withCommas(items.length)));
    return element("section", "", heading, pagedList(items, render, 20));
};
