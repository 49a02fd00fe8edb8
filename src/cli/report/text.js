// Numbers and names as the page shows them.

/** @param {number} bytes */
function formatSize(bytes) {
    const units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let unit = 0;
    for (; bytes >= 1023.95 && unit < units.length - 1; ++unit) bytes /= 1024;
    return `${bytes.toFixed(unit === 0 ? 0 : 1)} ${units[unit]}`;
}

/** @type {(bytes: number) => string} */
const uncompressed = (bytes) => `${formatSize(bytes)} uncompressed`;

/** @type {(bytes: number) => string} */
const onDisk = (bytes) => `${formatSize(bytes)} on disk`;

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
 * Unity's names are mostly noise: an address repeats its bundle, and a bundle's name has hashes in it.
 * @param {string} name Of an asset or a bundle.
 */
function shortName(name) {
    if (data.kind !== "unity") return name;
    const bundle = assetAt.get(name)?.bundle.name;
    const path = bundle !== undefined && name.startsWith(`${bundle}#`) ? name.slice(bundle.length + 1) : name;
    return path.replace(/([0-9a-f]{6})[0-9a-f]{26}/g, "$1…").replace(/(.)\.bundle$/, "$1");
}

/** @type {(text: string) => string} */
const folded = (text) => text.normalize("NFC").toLowerCase().replaceAll("\\", "/");

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/**
 * In pixels, at the size that page.css gives to the labels of tiles and nodes.
 * @param {string} text
 */
function textWidth(text, bold = false) {
    const font = `${bold ? "bold " : ""}12px system-ui, sans-serif`;
    if (ruler.font !== font) ruler.font = font;
    return Math.ceil(ruler.measureText(text).width);
}

/**
 * How many of `letters`, and at least one, fit in `width`.
 * @type {(letters: string[], width: number, bold: boolean) => number}
 */
const lettersThatFit = (letters, width, bold) => {
    let [fits, tooMany] = [1, Math.min(letters.length, Math.ceil(width)) + 1];
    while (tooMany - fits > 1) {
        const count = (fits + tooMany) >> 1;
        if (textWidth(letters.slice(0, count).join(""), bold) <= width) fits = count;
        else tooMany = count;
    }
    return fits;
};

/**
 * A name in lines no wider than `width`, broken at punctuation if there is room for that. One that needs over
 * `mostLines` loses its middle, since names most often differ at their ends.
 * @param {string} name
 * @param {number} width
 * @param {number} mostLines
 */
function wrapName(name, width, mostLines, bold = false) {
    const whole = visible(name);
    if (textWidth(whole, bold) <= width) return [whole];
    /** @param {boolean} atPunctuation */
    const wrap = (atPunctuation) => {
        const lines = [];
        const rest = [...whole];
        while (rest.length > 0 && lines.length < mostLines) {
            const fits = lettersThatFit(rest, width, bold);
            const breaksAt = (/** @type {number} */ at) => "/_-+ ".includes(rest[at - 1]) || rest[at] === ".";
            let end = fits;
            while (atPunctuation && fits < rest.length && end > 0 && !breaksAt(end)) --end;
            lines.push(rest.splice(0, end || fits).join(""));
        }
        return { lines, rest };
    };
    const tidy = wrap(true);
    const { lines, rest } = tidy.rest.length === 0 ? tidy : wrap(false);
    if (rest.length === 0) return lines;
    const last = [...(lines.pop() ?? ""), ...rest];
    const room = width - textWidth("…", bold);
    const head = lines.length > 0 ? "" : last.slice(0, lettersThatFit(last, room / 2, bold)).join("");
    const tail = lettersThatFit([...last].reverse(), room - textWidth(head, bold) - 1, bold);
    return [...lines, `${head}…${last.slice(-tail).join("")}`];
}
