// Usage: node check_page.mjs FOLDER PROGRAM[=WORDS]... Visits each program in turn, which must log "passed" and WORDS.
import {checkInBrowser} from './browser.mjs';

await checkInBrowser(process.argv[2], async (page, url) => {
  for (const visit of process.argv.slice(3)) {
    const [program, words = ''] = visit.split('=');
    await page.open(`${url}?${program}`);
    await page.waitForLine(/^passed/);
    if (!page.lines.some(line => line.startsWith('passed') && line.includes(words))) throw new Error(`no "${words}"`);
  }
});
