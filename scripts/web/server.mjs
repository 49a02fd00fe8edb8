import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';

/** @type {Record<string, string>} */
const types = {html: 'text/html; charset=utf-8', js: 'text/javascript', wasm: 'application/wasm'};

/**
 * Serves a folder on the loopback address, with ranges, and with the headers that let a page have threads. It never
 * answers `/stall`.
 * @param {string} folder
 * @param {number} port Zero takes a free one.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export function serveFolder(folder, port) {
  const server = createServer(async (request, response) => {
    const name = request.url.split('?')[0].slice(1) || 'index.html';
    if (name === 'favicon.ico') return response.writeHead(204).end();
    if (name === 'stall') return;
    const bytes = /^(\w[\w.-]*\/)*\w[\w.-]*$/.test(name) ? await readFile(`${folder}/${name}`).catch(() => null) : null;
    if (!bytes) return response.writeHead(404).end('There is no such file.\n');
    const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
    const first = Number(range?.[1] ?? 0);
    const part = bytes.subarray(first, range?.[2] ? Number(range[2]) + 1 : bytes.length);
    if (range && part.length === 0) return response.writeHead(416).end();
    response.writeHead(range ? 206 : 200, {
      ...(range ? {'Content-Range': `bytes ${first}-${first + part.length - 1}/${bytes.length}`} : {}),
      'Content-Type': types[name.slice(name.lastIndexOf('.') + 1)] ?? 'application/octet-stream',
      'Cache-Control': 'no-cache',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    }).end(part);
  });
  return new Promise((resolve, reject) => {
    server.on('error', reject);
    server.listen(port, '127.0.0.1', () => {
      resolve({url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close()});
    });
  });
}
