// What src/platform/browser does for the game: the same bits, tiles by fetch, and sound.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { openModule } from './bare_module.mjs';
import { CHECKOUT, report, reported, scratch } from './browser.mjs';

/** @import { TestContext } from 'node:test' */

const PHOTO = readFileSync(join(CHECKOUT, 'web/site/icon.png'));
const READABLE = { 'Access-Control-Allow-Origin': '*' };

/**
 * @param {TestContext} t
 * @param {string[]} words
 * @param {Record<string, Buffer | string>} files
 */
async function startGame(t, words, files = {}) {
  const module = await openModule('ortholap');
  t.after(async () => {
    await module.close();
    assert.deepEqual(module.crashes, []);
  });
  for (const [path, bytes] of Object.entries(files)) await module.writeFile(path, bytes);
  const bare = ['--map', 'off', '--terrain', 'off'];
  const status = await module.page.evaluate(`game.start(${JSON.stringify([...words, ...bare])})`);
  assert.equal(status, 0, module.printed.join('\n'));
  return module;
}

/**
 * It answers after a moment, so that requests overlap.
 * @param {TestContext} t
 * @param {(response: import('node:http').ServerResponse) => void} answer
 */
async function tileHost(t, answer) {
  const host = { url: '', requests: /** @type {import('node:http').IncomingMessage[]} */ ([]), open: 0, mostOpen: 0 };
  const server = createServer((request, response) => {
    host.requests.push(request);
    host.mostOpen = Math.max(host.mostOpen, ++host.open);
    setTimeout(() => (--host.open, answer(response)), 300);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  host.url = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/{z}/{x}/{y}.png`;
  return host;
}

/**
 * In place of the shipped list, in which each yields to the next.
 * @param {object[]} sources
 */
const sourceList = (sources) => ({
  '/game/share/ortholap/sources.json': JSON.stringify({
    version: 1,
    sources: sources.map((source) => ({ max_zoom: 19, automatic: true, credit: '国土地理院', ...source })),
  }),
});

test("a desktop's race of 20 cars plays to the same bits", async (t) => {
  const file = join(scratch, 'desktop.olr');
  const race = 'suzuka --rivals 19 --seed 7 --autopilot --seconds 9 --headless --fast --tiles paint --offline';
  execFileSync(join(CHECKOUT, 'build/bin/ortholap'), [...race.split(' '), '--size', '64x64', '--record', file], {
    env: { HOME: scratch },
  });
  const { page } = await startGame(t, ['--replay', '/race.olr', '--tiles', 'paint'], {
    '/race.olr': readFileSync(file),
  });
  await reported(page, '"same_bits" in report');
  const { same_bits, car } = await report(page);
  assert.equal(same_bits, true);
  assert.ok(car.odometer_m > 20);
});

test('a source that bars pages yields to the next, with one message', async (t) => {
  const barring = await tileHost(t, (response) => response.end(PHOTO));
  const open = await tileHost(t, (response) => response.writeHead(200, READABLE).end(PHOTO));
  const sources = [
    { id: 'barring', url: barring.url },
    { id: 'open', url: open.url, connections: 2 },
  ];
  const { page, printed } = await startGame(t, ['doken', '--seconds', '600'], sourceList(sources));
  await reported(page, 'report.tiles.downloaded >= 8');
  assert.deepEqual(printed, [
    'warning: barring does not let a web page read it (CORS); choose another source, or use the desktop game',
  ]);
  assert.ok(barring.requests.length <= 20, `it was asked ${barring.requests.length} times`);
  assert.ok(open.mostOpen <= 2, `${open.mostOpen} requests were open at once`);
  assert.equal((await report(page)).tiles.max_started_per_frame, 1);
  for (const { method, headers } of open.requests) {
    assert.equal(method, 'GET', 'no preflight');
    assert.match(headers.referer ?? '', /^http:\/\/[^/]+\/$/, 'the site, and not the page or its query');
  }
});

test('a host that is away is not blamed for barring pages, and a tile that is too large is refused', async (t) => {
  const away = await tileHost(t, (response) => response.destroy());
  const first = await startGame(t, ['doken', '--seconds', '600', '--tiles', away.url]);
  await reported(first.page, 'report.tiles.failed > 0');
  while (first.printed.length === 0) await first.page.waitForTimeout(100);
  assert.match(first.printed.join('\n'), /^warning: \S+ cannot be reached \(no connection\)[^\n]*$/);
  await first.page.close();

  const huge = await tileHost(t, (response) => response.writeHead(200, READABLE).end(Buffer.alloc(5 << 20)));
  const second = await startGame(t, ['doken', '--seconds', '600', '--tiles', huge.url]);
  while (second.printed.length === 0) await second.page.waitForTimeout(100);
  assert.match(second.printed[0], /sent more than 4 MiB/);
});

test('sound waits for a key, and is then queued without gaps', async (t) => {
  const { page } = await startGame(t, ['doken', '--autopilot', '--tiles', 'paint']);
  await page.evaluate(`{
    window.blocks = [];
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function (when) {
      blocks.push({ when, seconds: this.buffer.duration, peak: Math.max(...this.buffer.getChannelData(1)) });
      start.call(this, when);
    };
  }`);
  await reported(page, 'report.seconds > 0.5');
  assert.equal(await page.evaluate('blocks.length'), 0);
  await page.keyboard.press('ArrowUp');
  await page.waitForFunction('blocks.length > 20');
  /** @type {{when: number, seconds: number, peak: number}[]} */
  const blocks = await page.evaluate('blocks');
  assert.ok(blocks.some(({ peak }) => peak > 0.01) && blocks.every(({ peak }) => peak <= 1));
  const gaps = blocks.slice(1).map(({ when }, i) => when - blocks[i].when - blocks[i].seconds);
  assert.ok(
    gaps.every((gap) => gap > -1e-9),
    'no block overlaps the last',
  );
  assert.ok(gaps.filter((gap) => gap < 1e-9).length >= gaps.length / 2, 'only a stalled page leaves a gap');
});
