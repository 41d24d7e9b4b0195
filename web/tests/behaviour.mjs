import assert from 'node:assert/strict';
import { test } from 'node:test';
import { choose, frames, newPlayer, picture, report, reported, told } from './browser.mjs';

/** @import { Page } from 'playwright-core' */

/**
 * @param {Page} page
 * @param {string} keys
 */
async function browserGets(page, keys) {
  await page.evaluate('window.lastKey = null');
  await page.keyboard.press(keys);
  return page.evaluate('!lastKey.defaultPrevented');
}

// What the tests below watch, or stand in for.
function instrument() {
  addEventListener('keydown', (event) => Object.assign(window, { lastKey: event }), true);
  /** @type {AudioContext[]} */
  const speakers = [];
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      speakers.push(this);
    }
  };
  const pad = {
    id: 'A standard pad',
    index: 0,
    connected: true,
    mapping: 'standard',
    axes: [0, 0, 0, 0],
    buttons: Array.from({ length: 17 }, () => ({ pressed: false, touched: false, value: 0 })),
    get timestamp() {
      return performance.now();
    },
  };
  const plugIn = () => {
    navigator.getGamepads = () => [/** @type {any} */ (pad)];
    dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad: pad }));
  };
  Object.assign(window, { speakers, pad, plugIn });
}

test('it behaves as a page should', async (t) => {
  const { page, context, url } = await newPlayer(t, { permissions: ['clipboard-read', 'clipboard-write'] });
  await context.addInitScript(instrument);
  const devtools = await context.newCDPSession(page);
  await page.goto(`${url}?course=suzuka&rivals=3&start=flying`);
  await told(page, 'screen', 'Controls');

  await t.test('a query starts the drive, and the first key the sound', async () => {
    await page.keyboard.press('ArrowUp');
    await told(page, 'screen', 'Driving');
    await page.waitForFunction('speakers[0]?.state === "running"');
    assert.equal((await report(page)).course, 'suzuka');
    assert.match(await page.title(), /^Suzuka/);
    assert.equal(page.url(), `${url}?course=suzuka&rivals=3&start=flying`);
  });

  await t.test('a hidden page pauses', async () => {
    const show = (/** @type {boolean} */ shown) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, !shown);
    await show(false);
    await told(page, 'screen', 'Paused');
    await show(true);
  });

  await t.test('a lost context comes back with the same picture', async () => {
    await frames(page, 10);
    const before = await picture(page, 'paused');
    await page.evaluate(async () => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector('canvas'));
      const loser = canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context');
      const event = (/** @type {string} */ name) => new Promise((resolve) => canvas.addEventListener(name, resolve));
      await Promise.all([event('webglcontextlost'), loser?.loseContext()]);
      await new Promise((resolve) => setTimeout(resolve, 100));
      await Promise.all([event('webglcontextrestored'), loser?.restoreContext()]);
    });
    await frames(page, 10);
    const after = await picture(page, 'restored');
    assert.ok(Math.abs(after.length / before.length - 1) < 0.25, 'a blank or groundless picture packs far smaller');
  });

  await t.test('a gamepad drives', async () => {
    const hold = async (/** @type {number} */ button, /** @type {boolean} */ pressed) => {
      await page.evaluate(`pad.buttons[${button}] = { pressed: ${pressed}, touched: true, value: ${Number(pressed)} }`);
      await frames(page, 3);
    };
    await page.goto(`${url}?course=suzuka`);
    await told(page, 'screen', 'Driving');
    await page.evaluate('plugIn()');
    await frames(page, 3);
    await hold(7, true);
    await reported(page, 'report.car.speed_kmh > 20');
    await hold(7, false);
    await hold(9, true);
    await told(page, 'screen', 'Paused');
    await hold(9, false);
  });

  await t.test('Copy link gives a full address', async () => {
    await choose(page, 'Copy link');
    assert.equal(await page.evaluate('navigator.clipboard.readText()'), `${url}?course=suzuka`);
    await choose(page, 'Main menu');
  });

  await t.test("arrows are the game's, and shortcuts the browser's", async () => {
    for (const keys of ['ArrowDown', 'ArrowUp', 'PageDown', 'Home'])
      assert.equal(await browserGets(page, keys), false, keys);
    for (const keys of ['Control+l', 'Control+q', 'Meta+t', 'Control+Equal', 'Alt+d', 'F12'])
      assert.equal(await browserGets(page, keys), true, keys);
  });

  await t.test('a field takes typing, pasting and an input method', async () => {
    await choose(page, 'Free roam');
    await page.locator('#field:focus').waitFor({ state: 'attached' });
    await page.keyboard.type('Qx');
    await page.keyboard.press('Backspace');
    await page.evaluate('navigator.clipboard.writeText("é 1")');
    await page.keyboard.press('Control+v');
    await devtools.send('Input.imeSetComposition', { text: 'すずか', selectionStart: 3, selectionEnd: 3 });
    await frames(page);
    await picture(page, 'composing');
    await devtools.send('Input.insertText', { text: '鈴鹿' });
    await told(page, 'row', /: Qé 1鈴鹿$/);
    await page.keyboard.press('Escape');
    await told(page, 'screen', 'ORTHOLAP');
  });

  await t.test('it goes full screen, and sees the browser leave it', async () => {
    await choose(page, 'Full screen');
    await page.waitForFunction('document.fullscreenElement');
    await page.evaluate('document.exitFullscreen()');
    await told(page, 'row', 'Full screen: Off');
  });

  await t.test("it follows the window's size and pixel ratio", async () => {
    await devtools.send('Emulation.setDeviceMetricsOverride', {
      width: 400,
      height: 300,
      deviceScaleFactor: 1.5,
      mobile: false,
    });
    await page.waitForFunction('canvas.width === 600 && canvas.height === 450');
  });
});

test('without WebGL 2 it says so', async (t) => {
  const { page, url } = await newPlayer(t);
  await page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
  await page.goto(url);
  await told(page, 'status', 'needs WebGL 2');
  await picture(page, 'no-webgl');
});

test('a progress bar shows until the game has come', async (t) => {
  const { page, url } = await newPlayer(t);
  await page.route('**/ortholap.wasm*', () => {});
  await page.goto(url);
  await page.waitForFunction('progress.value > 0 && progress.value < 1 && !cover.hidden');
  await picture(page, 'loading');
});
