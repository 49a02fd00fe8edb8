// Usage: node serve.mjs FOLDER PORT
import {serveFolder} from './server.mjs';

try {
  const {url} = await serveFolder(process.argv[2], Number(process.argv[3]));
  console.log(`Play at ${url}\nWatch the autopilot at ${url}?autopilot\nCtrl+C stops the server.`);
} catch (cause) {
  console.error(`error: cannot serve the demo: ${cause}`);
  process.exit(1);
}
