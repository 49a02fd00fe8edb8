// Usage: node check_page.mjs FOLDER. Succeeds once the folder's page logs that it has passed.
import {checkInBrowser} from './browser.mjs';

await checkInBrowser(process.argv[2], async (page, url) => {
  await page.open(url);
  await page.waitForLine(/^passed/);
});
