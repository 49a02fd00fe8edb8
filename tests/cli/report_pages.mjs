// Makes the pages that the report's tests open.
import fs from "node:fs";
import { larder, makeContent } from "./support.mjs";

export function reportOn(name, files, { packed = true } = {}) {
    const content = makeContent(name, files);
    if (packed) larder("pack", content, "-o", `${content}-pack`);
    larder("report", packed ? `${content}-pack` : content, "-o", `${content}.html`);
    return `${content}.html`;
}

/** The same page with other data, which spares a test from writing that many files. */
export function withData(page, name, changes) {
    const text = fs
        .readFileSync(page, "utf8")
        .replace(/(?<=type="application\/json">).*?(?=<\/script>)/s, (json) =>
            JSON.stringify({ ...JSON.parse(json), ...changes }),
        );
    fs.writeFileSync(`${page}.${name}.html`, text);
    return `${page}.${name}.html`;
}
