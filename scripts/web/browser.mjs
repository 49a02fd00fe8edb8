import {spawn} from 'node:child_process';
import {mkdtemp, rm, writeFile} from 'node:fs/promises';
import {tmpdir} from 'node:os';

import {serveFolder} from './server.mjs';

/** @param {number} milliseconds */
export const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));

/** A page in headless Chromium, driven through the DevTools protocol. Any error in its console fails the next wait. */
class Page {
  /** @param {string} profile An empty folder. */
  constructor(profile) {
    const flags = [
      '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--window-size=1100,800',
      '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--mute-audio', '--no-first-run', '--disable-quic',
      '--disable-background-networking', '--disable-component-update', '--disable-sync', '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ];
    if (process.getuid?.() === 0) flags.push('--no-sandbox');
    this.child = spawn(process.env.CHROMIUM ?? 'chromium', flags, {
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
    });
    /** @type {Promise<unknown>} */
    this.exited = new Promise(resolve => {
      this.child.on('exit', resolve);
      this.child.on('error', resolve);
    });
    /** @type {Map<number, (answer: any) => void>} */
    this.asked = new Map();
    /** @type {string[]} */
    this.lines = [];
    /** @type {string[]} */
    this.errors = [];
    /** @type {string | undefined} */
    this.session = undefined;

    let unread = '';
    this.child.stdio[4].setEncoding('utf8');
    this.child.stdio[4].on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop() ?? '';
      for (const message of messages) this.receive(JSON.parse(message));
    });
  }

  /** @param {{id?: number, method?: string, params?: any}} message */
  receive(message) {
    const {id, method, params} = message;
    if (id !== undefined) {
      this.asked.get(id)?.(message);
    } else if (method === 'Runtime.consoleAPICalled') {
      const line = params.args.map((/** @type {any} */ part) => part.value ?? part.description).join(' ');
      console.log(line);
      (params.type === 'error' ? this.errors : this.lines).push(line);
    } else if (method === 'Runtime.exceptionThrown') {
      this.errors.push(params.exceptionDetails.exception?.description ?? params.exceptionDetails.text);
    } else if (method === 'Log.entryAdded' && params.entry.level === 'error') {
      this.errors.push(params.entry.text);
    }
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<any>}
   */
  async send(method, params = {}) {
    const id = this.asked.size + 1;
    const answered = new Promise(resolve => this.asked.set(id, resolve));
    this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId: this.session})}\0`);
    const answer = await Promise.race([answered, this.exited.then(cause => ({error: `Chromium ended: ${cause}`}))]);
    if (answer.error) throw new Error(`${method}: ${JSON.stringify(answer.error)}`);
    return answer.result;
  }

  /** @param {string} url */
  async open(url) {
    if (!this.session) {
      const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
      this.session = (await this.send('Target.attachToTarget', {targetId, flatten: true})).sessionId;
      await this.send('Runtime.enable');
      await this.send('Log.enable');
    }
    this.lines = [];
    await this.send('Page.navigate', {url});
  }

  /** @param {string} expression */
  async evaluate(expression) {
    return (await this.send('Runtime.evaluate', {expression, returnByValue: true})).result.value;
  }

  /**
   * @param {string} what For the message if it never happens.
   * @param {() => unknown} happened
   */
  async waitUntil(what, happened) {
    for (const end = Date.now() + 600_000; Date.now() < end; await sleep(100)) {
      const done = await happened();
      if (this.errors.length > 0) throw new Error(`the console has errors:\n${this.errors.join('\n')}`);
      if (done) return;
    }
    throw new Error(`gave up waiting for ${what}`);
  }

  /** @param {RegExp} pattern */
  waitForLine(pattern) {
    return this.waitUntil(`a line like ${pattern}`, () => this.lines.some(line => pattern.test(line)));
  }

  /** @param {string} file */
  async screenshot(file) {
    await writeFile(file, (await this.send('Page.captureScreenshot')).data, 'base64');
  }
}

/**
 * Serves a folder, runs a check on it in a browser, and ends the program with the outcome.
 * @param {string} folder
 * @param {(page: Page, url: string) => Promise<void>} check
 */
export async function checkInBrowser(folder, check) {
  const server = await serveFolder(folder, 0);
  const profile = await mkdtemp(`${tmpdir()}/larder-browser-`);
  const page = new Page(profile);
  const failure = await check(page, server.url).then(() => null, cause => cause);
  page.child.kill();
  await page.exited;
  server.close();
  await rm(profile, {recursive: true, force: true, maxRetries: 10});
  if (failure) console.error(`${failure}`);
  process.exit(failure ? 1 : 0);
}
