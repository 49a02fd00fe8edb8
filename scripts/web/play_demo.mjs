// Usage: node play_demo.mjs SITE SCREENSHOTS. Plays the demo with the keyboard, then lets the autopilot win it.
import {mkdir, rm} from 'node:fs/promises';

import {checkInBrowser, sleep} from './browser.mjs';

const [site, screenshots] = process.argv.slice(2);
await rm(screenshots, {recursive: true, force: true});
await mkdir(screenshots, {recursive: true});

await checkInBrowser(site, async (page, url) => {
  /** @param {number} count */
  const frames = count => page.send('Runtime.evaluate', {
    expression: `(async () => { for (let n = 0; n < ${count}; ++n) await new Promise(requestAnimationFrame); })()`,
    awaitPromise: true,
  });
  /** @type {(code: string, number: number, count?: number) => Promise<void>} */
  const hold = async (code, number, count = 2) => {
    const key = {code, key: code === 'Space' ? ' ' : code, windowsVirtualKeyCode: number};
    await page.send('Input.dispatchKeyEvent', {type: 'keyDown', ...key});
    await frames(count);
    await page.send('Input.dispatchKeyEvent', {type: 'keyUp', ...key});
  };
  const quitAndCountAssets = async () => {
    await hold('Escape', 27);
    await page.waitForLine(/game is over/);
    return Number(/Loaded (\d+) assets/.exec(page.lines.join('\n'))?.[1]);
  };
  const openMenu = async () => {
    await page.open(url);
    await page.waitForLine(/^Ready/);
    await frames(90);
  };

  await openMenu();
  await page.screenshot(`${screenshots}/menu.png`);
  const inMenu = await quitAndCountAssets();

  await openMenu();
  await hold('Space', 32);
  await frames(200);
  await page.screenshot(`${screenshots}/before-steering.png`);
  await hold('ArrowUp', 38, 10);
  await page.screenshot(`${screenshots}/after-steering.png`);
  await hold('F1', 112, 5);
  await page.screenshot(`${screenshots}/inspector.png`);
  if (!(await quitAndCountAssets() > inMenu)) throw new Error('Space did not start a level');

  await page.open(`${url}?autopilot&rate=30&steps=15`);
  let taken = 0;
  await page.waitUntil('the autopilot to finish', async () => {
    if (page.lines.some(line => line.includes('game is over'))) return true;
    await frames(20);
    await page.screenshot(`${screenshots}/autopilot-${String(++taken).padStart(2, '0')}.png`);
    return false;
  });
  await sleep(200);
  await page.waitForLine(/^Won level 1/);
  await page.waitForLine(/^Downloaded the level ember/);
  await page.waitForLine(/^Won level 2/);
  console.log(`Screenshots are in ${screenshots}`);
});
