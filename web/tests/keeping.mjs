import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assemble } from '../assemble.mjs';
import { choose, frames, newPlayer, picture, report, reported, told } from './browser.mjs';

/** @import { Page } from 'playwright-core' */

/** @param {Page} page */
const storedPaths = (page) =>
  page.evaluate(
    () =>
      /** @type {Promise<string>} */ (
        new Promise((resolve) => {
          const opening = indexedDB.open('ortholap');
          opening.onsuccess = () => {
            const reading = opening.result.transaction('files').objectStore('files').getAllKeys();
            reading.onsuccess = () => resolve(reading.result.join('\n'));
          };
        })
      ),
  );

test('after one visit it can be installed, updates cleanly, and runs offline with its tiles', async (t) => {
  const { page, context, url, folder, stopHost } = await newPlayer(t, {}, { tiles: './icon.png?z={z}&x={x}&y={y}' });
  await page.goto(`${url}?course=doken`);
  await told(page, 'screen', 'Controls');
  await page.waitForFunction('navigator.serviceWorker.controller');
  const devtools = await context.newCDPSession(page);
  const { installabilityErrors } = await devtools.send('Page.getInstallabilityErrors');
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito'),
    [],
  );
  await reported(page, 'report.tiles.downloaded > 0');
  while (!/tiles.*\.png/.test(await storedPaths(page))) await frames(page, 10);

  appendFileSync(join(folder, 'ortholap.js'), '\nglobalThis.newRelease = true;\n');
  assemble(folder);
  await page.goto(url);
  await told(page, 'notice', 'A new version');
  assert.equal(await page.evaluate('window.newRelease'), undefined);
  while ((await page.evaluate(() => caches.keys())).length > 1) await frames(page);

  stopHost();
  // The game rightly asks for the tiles that it lacks. Refused connections would fill the console.
  await page.addInitScript(() => {
    const realFetch = fetch;
    window.fetch = (address, options) =>
      String(address).includes('?z=') ? Promise.reject(new TypeError('offline')) : realFetch(address, options);
  });
  await page.goto(`${url}?course=doken`);
  await told(page, 'screen', 'Controls');
  assert.equal(await page.evaluate('window.newRelease'), true);
  await reported(page, 'report.tiles.from_cache > 0');
  assert.equal((await report(page)).tiles.downloaded, 0);
  await picture(page, 'offline');
});

test("two tabs keep each other's settings, and full storage gets a message", async (t) => {
  const { page, context, url } = await newPlayer(t);
  const second = await context.newPage();
  for (const tab of [page, second]) await tab.goto(url);
  for (const tab of [page, second]) await told(tab, 'row', 'Time trial');
  await choose(page, 'Settings', 'Picture', 'Units');
  await choose(second, 'Settings', 'Driving', 'Gears');
  await second.close();
  await page.reload();
  await told(page, 'row', 'Time trial');
  await choose(page, 'Settings', 'Driving', 'Gears: Manual');
  await page.keyboard.press('Escape');

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
  });
  await frames(page);
  await choose(page, 'Picture', 'Units: mph');
  await told(page, 'notice', 'storage is full');
  await told(page, 'row', 'Units: km/h');
});

test('with storage forbidden and a broken config.json, the game says so and goes on', async (t) => {
  const { page, url } = await newPlayer(t, { serviceWorkers: 'block' }, { tile: 'paint' });
  await page.addInitScript('indexedDB.open = () => { throw new DOMException("", "SecurityError"); }');
  await page.goto(`${url}?course=doken`);
  await told(page, 'notice', /config\.json: "tile" is unknown.*forbids storage/);
  await page.keyboard.down('ArrowUp');
  await reported(page, 'report.car.speed_kmh > 5');
});
