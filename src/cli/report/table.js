// A table to search and sort. Its columns have fixed widths, so that nothing moves when the rows change.

/** @type {<Row>(title: string, textOf: (row: Row) => string, cell?: (text: string) => Child) => Column<Row>} */
const textColumn = (title, text, cell = String) => ({ title, text, cell: (row) => cell(text(row)) });

/** @type {<Row>(title: string, number: (row: Row) => number) => Column<Row>} */
const countColumn = (title, number) => ({
    title,
    number,
    width: "68px",
    cell: (row) => (number(row) === 0 ? "" : withCommas(number(row))),
});

/** @type {<Row>(title: string, number: (row: Row) => number) => Column<Row>} */
const sizeColumn = (title, number) => ({
    title,
    number,
    unit: "uncompressed",
    width: "104px",
    cell: (row) => formatSize(number(row)),
});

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
 * In the URL, an order is a column's title, after a minus sign if it descends.
 * @template Row
 * @param {Column<Row>} column
 * @param {string} sortKey
 */
function columnHeading(column, sortKey) {
    const [ascending, descending] = [column.title, `-${column.title}`];
    const [first, second] = column.number ? [descending, ascending] : [ascending, descending];
    const sort = () => amend({ [sortKey]: currentPlace().get(sortKey) === first ? second : first });
    const title = column.number || column.text ? button("", column.title, sort) : column.title;
    const heading = element("th", column.number ? "number" : "", title, element("small", "", column.unit ?? ""));
    heading.style.width = column.width ?? "";
    watch([sortKey], (place) => {
        const order = place.get(sortKey);
        if (order !== first && order !== second) heading.removeAttribute("aria-sort");
        else heading.setAttribute("aria-sort", order === ascending ? "ascending" : "descending");
    });
    return heading;
}

/**
 * @template Row
 * @param {string} name For its keys in the URL.
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 * @param {{hint: string, textOf: (row: Row) => string, summary: (rows: Row[]) => string}} options
 */
function table(name, rows, columns, { hint, textOf, summary }) {
    const [searchKey, sortKey] = [`${name}.search`, `${name}.sort`];
    const search = searchField(searchKey, hint, rows, textOf);
    const headings = columns.map((column) => columnHeading(column, sortKey));
    const [status, body, footer] = [element("output"), element("tbody"), element("div")];
    /** @param {Row} row */
    const line = (row) =>
        element("tr", "", ...columns.map((column) => element("td", column.number ? "number" : "", column.cell(row))));
    watch([searchKey, sortKey], (place) => {
        const order = place.get(sortKey) ?? "";
        const column = columns.find(({ title }) => title === order.replace(/^-/, ""));
        const matches = search.matches();
        const sorted = column ? sortedBy(matches, column, !order.startsWith("-")) : matches;
        status.textContent = summary(matches);
        body.replaceChildren();
        footer.replaceChildren(matches.length > 0 ? fillInPages(body, sorted, line, 200) : note("Nothing matches."));
    });
    const grid = element("table", "", element("thead", "", element("tr", "", ...headings)), body);
    return element("div", "", element("div", "tools", search.field, status), grid, footer);
}
