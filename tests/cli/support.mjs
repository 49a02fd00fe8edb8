// What the tests that run the real program share.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "larder-test-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** The first of these programs that is on the PATH. */
export function findProgram(...names) {
    const folders = process.env.PATH.split(path.delimiter);
    return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
}

/** Gives standard output, and throws if the program fails. */
export const run = (program, words, input) => execFileSync(program, words, { input, encoding: "utf8", stdio: "pipe" });

export const larder = (...words) => run(process.env.LARDER_COMMAND, words);

/** Makes a content folder. A value that is not a string is written as JSON. */
export function makeContent(name, files) {
    const folder = path.join(scratch, name);
    fs.mkdirSync(folder);
    for (const [address, content] of Object.entries(files)) {
        const file = path.join(folder, address);
        fs.mkdirSync(path.dirname(file), { recursive: true });
        fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
    }
    return folder;
}
