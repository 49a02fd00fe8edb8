// An independent reader, the npm package ktx-parse, takes what the command cooks. LARDER_NPM is where it is installed.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { larder, makeContent, scratch } from "../cli/support.mjs";

const reader = path.join(process.env.LARDER_NPM ?? scratch, "node_modules/ktx-parse/dist/index.mjs");
if (!fs.existsSync(reader)) {
    console.log("Skipped: ktx-parse is not installed in LARDER_NPM");
    process.exit(process.env.LARDER_SKIP_NOTHING ? 1 : 77);
}
const ktx = await import(pathToFileURL(reader).href);

const choices = [false, true];
const cases = ["rgb", "rgba"].flatMap((source) =>
    ["rgba", "bc"].flatMap((format) =>
        choices.flatMap((mips) =>
            choices.flatMap((srgb) => choices.map((premultiply) => ({ source, format, mips, srgb, premultiply }))),
        ),
    ),
);
const tables = cases.map(
    ({ format, mips, srgb, premultiply }, number) =>
        `[[cook]]\nfiles = "${number}.png"\nwith = "texture"\n` +
        `settings = { format = "${format}", mips = ${mips}, srgb = ${srgb}, premultiply = ${premultiply} }\n`,
);
const content = makeContent("content", { "larder.toml": tables.join("") });
cases.forEach(({ source }, number) =>
    fs.copyFileSync(new URL(`fixtures/${source}.png`, import.meta.url), path.join(content, `${number}.png`)),
);
larder("pack", content, "-o", path.join(scratch, "pack"), "--strict");
larder("extract", path.join(scratch, "pack"), "-o", path.join(scratch, "cooked"));

const pixels = (hasAlpha) =>
    Array.from({ length: 13 * 7 }, (_, index) => {
        const [x, y] = [index % 13, Math.floor(index / 13)];
        return [x * 20, y * 40, 250 - x * 9 - y * 11, hasAlpha ? 255 - x * y * 3 : 255];
    }).flat();

const encodings = {
    rgba: { name: "R8G8B8A8_%", side: 1, bytes: 4, model: ktx.KHR_DF_MODEL_RGBSDA, channels: [0, 1, 2, 15] },
    bc1: { name: "BC1_RGB_%_BLOCK", side: 4, bytes: 8, model: 128, channels: [0] },
    bc3: { name: "BC3_%_BLOCK", side: 4, bytes: 16, model: 130, channels: [15, 0] },
};

cases.forEach(({ source, format, mips, srgb, premultiply }, number) => {
    const file = new Uint8Array(fs.readFileSync(path.join(scratch, "cooked", `${number}.png`)));
    const texture = ktx.read(file);
    const { name, side, bytes, model, channels } = encodings[format === "rgba" ? "rgba" : source === "rgb" ? "bc1" : "bc3"];

    assert.equal(texture.vkFormat, ktx[`VK_FORMAT_${name.replace("%", srgb ? "SRGB" : "UNORM")}`]);
    assert.deepEqual([texture.pixelWidth, texture.pixelHeight, texture.pixelDepth], [13, 7, 0]);
    assert.deepEqual([texture.typeSize, texture.layerCount, texture.faceCount], [1, 0, 1]);
    assert.deepEqual(texture.keyValue, { KTXwriter: "Larder", ...(source === "rgb" && { KTXswizzle: "rgb1" }) });

    const [descriptor] = texture.dataFormatDescriptor;
    assert.equal(descriptor.colorModel, model);
    assert.equal(descriptor.transferFunction, srgb ? ktx.KHR_DF_TRANSFER_SRGB : ktx.KHR_DF_TRANSFER_LINEAR);
    assert.equal(descriptor.flags, premultiply ? ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED : ktx.KHR_DF_FLAG_ALPHA_STRAIGHT);
    assert.deepEqual([...descriptor.texelBlockDimension, descriptor.bytesPlane[0]], [side - 1, side - 1, 0, 0, bytes]);
    const bits = (bytes * 8) / channels.length;
    const alphaQualifier = srgb ? ktx.KHR_DF_SAMPLE_DATATYPE_LINEAR : 0;
    assert.deepEqual(
        descriptor.samples.map((sample) => [sample.bitOffset, sample.bitLength + 1, sample.channelType]),
        channels.map((channel, index) => [index * bits, bits, channel === 15 ? channel | alphaQualifier : channel]),
    );

    assert.equal(texture.levels.length, mips ? 4 : 1);
    texture.levels.forEach(({ levelData, uncompressedByteLength }, level) => {
        const blocks = (length) => Math.ceil(Math.max(length >> level, 1) / side);
        assert.equal(levelData.length, blocks(13) * blocks(7) * bytes);
        assert.equal(uncompressedByteLength, levelData.length);
        assert.equal(levelData.byteOffset % bytes, 0);
    });
    if (format === "rgba" && !premultiply) assert.deepEqual([...texture.levels[0].levelData], pixels(source === "rgba"));

    // Its writer lays the same texture out byte for byte as Larder did.
    assert.deepEqual(ktx.write(texture, { keepWriter: true }), file);
});
console.log(`ktx-parse accepts ${cases.length} files`);
