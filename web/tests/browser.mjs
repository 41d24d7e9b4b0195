// Chromium, kept from every host but loopback, and the site served to it under a sub-path.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { serve } from '../serve.mjs';

/** @import { BrowserContextOptions, Page } from 'playwright-core' */

export const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
export const SITE = process.env.ORTHOLAP_SITE ?? join(CHECKOUT, 'build-web/site');
const PICTURES = join(CHECKOUT, 'build-web/screenshots');
const SUB_PATH = 'games/ortholap/';
const PATIENCE_MS = Number(process.env.ORTHOLAP_PATIENCE_S ?? 120) * 1000;

// WebGL is drawn in software here, so a small window is a quick one.
export const SMALL_WINDOW = { width: 480, height: 320 };

export const scratch = mkdtempSync(join(tmpdir(), 'ortholap-page-'));

export const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim(),
  args: [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    '--no-proxy-server',
    '--disable-quic',
    '--use-angle=swiftshader',
    '--enable-unsafe-swiftshader',
  ],
});

export async function closeBrowser() {
  await browser.close();
  rmSync(scratch, { recursive: true });
}

/**
 * A new player, with a host of their own. When the test ends, the console must have had no error and no other host
 * may have been asked.
 * @param {import('node:test').TestContext} test
 * @param {BrowserContextOptions} options
 * @param {object} config
 */
export async function newPlayer(test, options = {}, config = { tiles: 'paint' }) {
  const root = mkdtempSync(join(scratch, 'host-'));
  const folder = join(root, SUB_PATH);
  cpSync(SITE, folder, { recursive: true });
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config));
  const { server, url: origin } = await serve(root, 0);
  const context = await browser.newContext({ viewport: SMALL_WINDOW, ...options });
  context.setDefaultTimeout(PATIENCE_MS);

  /** @type {string[]} */
  const faults = [];
  context.on(
    'console',
    (message) => message.type() === 'error' && faults.push(`${message.text()} ${message.location().url}`),
  );
  context.on('weberror', (error) => faults.push(String(error.error().stack)));
  context.on('request', (request) => {
    const own = request
      .url()
      .replace(/^blob:/, '')
      .startsWith(origin);
    if (!own || request.method() !== 'GET') faults.push(`${request.method()} ${request.url()}`);
  });
  const stopHost = () => server.close().closeAllConnections();
  test.after(async () => {
    await context.close();
    stopHost();
    assert.deepEqual(faults, []);
  });
  return { context, page: await context.newPage(), url: origin + SUB_PATH, folder, stopHost };
}

/**
 * Waits until a screen reader would be told so.
 * @param {Page} page
 * @param {'screen' | 'row' | 'notice' | 'status'} part
 * @param {string | RegExp} text
 */
export async function told(page, part, text) {
  const element = page.locator(`#${part}`);
  try {
    await element.filter({ hasText: text }).waitFor({ state: 'attached' });
  } catch {
    assert.fail(`#${part} is "${await element.textContent()}", not "${text}"; ${await page.innerText('body')}`);
  }
}

/**
 * @param {Page} page
 * @param {number} count
 */
export async function frames(page, count = 2) {
  await page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

// Going up round the end reaches these sooner.
const LAST_ROWS = ['Learn', 'Library', 'Settings', 'Full screen', 'Main menu', 'Copy link', 'Export and import'];

/**
 * Goes through the menu to each of those rows in turn, and presses Enter on it.
 * @param {Page} page
 * @param {string[]} labels
 */
export async function choose(page, ...labels) {
  for (const label of labels) {
    for (let presses = 0; !(await page.textContent('#row'))?.startsWith(label); ++presses) {
      assert.ok(presses < 20, `${await page.textContent('#screen')} has no row "${label}"`);
      await page.keyboard.press(LAST_ROWS.includes(label) ? 'ArrowUp' : 'ArrowDown');
      await frames(page);
    }
    await page.keyboard.press('Enter');
    await frames(page);
  }
}

/**
 * @param {Page} page
 * @returns {Promise<any>} as docs/playing.md describes it
 */
export const report = (page) => page.evaluate('ortholap.report()');

/**
 * @param {Page} page
 * @param {string} condition on `report`
 */
export const reported = (page, condition) =>
  page.waitForFunction(`((report) => ${condition})(ortholap.report())`, null, { polling: 100 });

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer | string} contents
 */
export function drop(page, name, contents) {
  return page.evaluate(
    ([fileName, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, Buffer.from(contents).toString('base64')],
  );
}

/**
 * @param {Page} page
 * @param {string} label of the row that makes it
 * @returns {Promise<string>} the file
 */
export async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), choose(page, label)]);
  const file = join(scratch, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/**
 * For a person to look at.
 * @param {Page} page
 * @param {string} name
 */
export function picture(page, name) {
  mkdirSync(PICTURES, { recursive: true });
  return page.screenshot({ path: join(PICTURES, `${name}.png`) });
}
