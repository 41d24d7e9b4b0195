// A compiled module on an empty page, for what the game's own page has no handle on. It is `window.game` there.
import { join } from 'node:path';
import { serve } from '../serve.mjs';
import { browser, CHECKOUT } from './browser.mjs';

/** @param {'ortholap' | 'stand-ins'} name */
export async function openModule(name) {
  const { server, url } = await serve(process.env.ORTHOLAP_MODULES ?? join(CHECKOUT, 'build-web/bin'), 0);
  const page = await browser.newPage({ viewport: { width: 320, height: 240 } });
  page.setDefaultTimeout(120_000);
  /** @type {string[]} */
  const printed = [];
  /** @type {string[]} */
  const crashes = [];
  page.on('pageerror', (error) => crashes.push(String(error.stack)));
  await page.exposeFunction('printErr', (/** @type {string} */ line) => printed.push(line));
  await page.goto(`${url}licences.txt`);
  await page.evaluate(`(async () => {
    document.body.innerHTML = '<canvas id="canvas" style="position: fixed; inset: 0; width: 100%; height: 100%">';
    const { default: create } = await import('${url}${name}.js');
    window.game = await create({ canvas, printErr, pixelRatio: () => 1, onMessage() {}, onEnd() {} });
    window.ortholap = { report: () => JSON.parse(game.report()) };
  })()`);
  return {
    page,
    printed,
    crashes,
    /** @type {(path: string, bytes: Buffer | string) => Promise<void>} */
    writeFile: (path, bytes) =>
      page.evaluate(`game.FS.writeFile('${path}', new Uint8Array([${[...Buffer.from(bytes)]}]))`),
    async close() {
      await page.context().close();
      server.close().closeAllConnections();
    },
  };
}
