import {readFile} from 'node:fs/promises';
import {createServer} from 'node:http';

/** @type {Record<string, string>} */
const types = {html: 'text/html; charset=utf-8', js: 'text/javascript', wasm: 'application/wasm'};

/**
 * Serves the files at the top of a folder on the loopback address, with the headers that let a page have threads.
 * @param {string} folder
 * @param {number} port Zero takes a free one.
 * @returns {Promise<{url: string, close: () => void}>}
 */
export function serveFolder(folder, port) {
  const server = createServer(async (request, response) => {
    const name = request.url.split('?')[0].slice(1) || 'index.html';
    if (name === 'favicon.ico') return response.writeHead(204).end();
    const bytes = /^\w[\w.-]*$/.test(name) ? await readFile(`${folder}/${name}`).catch(() => null) : null;
    if (!bytes) return response.writeHead(404).end('There is no such file.\n');
    response.writeHead(200, {
      'Content-Type': types[name.slice(name.lastIndexOf('.') + 1)] ?? 'application/octet-stream',
      'Cache-Control': 'no-cache',
      'Cross-Origin-Opener-Policy': 'same-origin',
      'Cross-Origin-Embedder-Policy': 'require-corp',
    }).end(bytes);
  });
  return new Promise((resolve, reject) => {
    server.on('error', reject);
    server.listen(port, '127.0.0.1', () => {
      resolve({url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close()});
    });
  });
}
