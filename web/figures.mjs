// Measures the figures of docs/web.md in Chromium, on loopback. It needs Linux, an idle machine and tools/web.sh --build.
// usage: node web/figures.mjs [--photos FOLDER] [--maps FOLDER] [--city FILE] [--seconds N] [start] [frames] [software] [memory]
//   --photos   holds JPEG tiles, which are served in turn for any place. Without it the ground is painted
//   --maps     holds vector tiles, as .../Z/X/Y.pbf. Without it the scenery is invented
//   --city     is one dense vector tile. It is served for every place in a further drive, which roams at 150 km/h
//   --seconds  of driving, for each measure of frames (default 30). A course gets a third of it for the memory
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { serve } from './serve.mjs';
import { browser, closeBrowser, report, reported, SITE } from './tests/browser.mjs';

/** @import { Page } from 'playwright-core' */
/** @typedef {{name: string, pid: number, tid: number, ts: number, dur?: number, tdur?: number, args?: any}} TraceEvent */

const COURSES = 'monaco suzuka monza silverstone baku marina_bay spa_francorchamps zandvoort bahrain jeddah'.split(' ');
const MEGABYTE = 1e6;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    photos: { type: 'string' },
    maps: { type: 'string' },
    city: { type: 'string' },
    seconds: { type: 'string', default: '30' },
  },
});
const drivingMs = Number(options.seconds) * 1000;

/** @type {(folder: string | undefined, ending: RegExp) => string[]} */
const filesIn = (folder, ending) =>
  (folder ? readdirSync(folder, { recursive: true }).map((name) => join(folder, String(name))) : []).filter((file) =>
    ending.test(file),
  );

async function serveTiles() {
  const photos = filesIn(options.photos, /\.jpe?g$/);
  const maps = filesIn(options.maps, /\.(pbf|mvt)$/);
  let turn = 0;
  const server = createServer((request, response) => {
    const path = request.url ?? '';
    const file = path.startsWith('/city/')
      ? options.city
      : path.endsWith('.jpg')
        ? photos[turn++ % photos.length]
        : maps.find((map) => map.replace(/\.mvt$/, '.pbf').endsWith(path));
    response.writeHead(file ? 200 : 204, { 'Access-Control-Allow-Origin': '*' }).end(file && readFileSync(file));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}/{z}/{x}/{y}`;
}

const site = await serve(SITE, 0);
const tileTemplate = await serveTiles();
const ground = [
  ...['--tiles', options.photos ? `${tileTemplate}.jpg` : 'paint'],
  ...['--map', options.maps ? `${tileTemplate}.pbf` : 'off', '--terrain', 'off'],
];

// The software that stands in for a graphics card would take both cores, and the frames would come too seldom.
function drawNothing() {
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ['drawArrays', 'drawElements', 'clear', 'blitFramebuffer']) Object.assign(gl, { [name]() {} });
  addEventListener('DOMContentLoaded', () =>
    document.querySelector('canvas')?.style.setProperty('visibility', 'hidden'),
  );
}

/**
 * A first visit, with flags in place of those of config.json.
 * @param {string[]} flags
 * @param {boolean} draws
 */
async function newVisit(flags, draws) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: 'block' });
  page.setDefaultTimeout(120_000);
  page.on('pageerror', (error) => console.error(error.stack));
  const body = `export const readConfig = async () => ({ flags: ${JSON.stringify([...ground, ...flags])} });`;
  await page.route(/\/config\.js(\?|$)/, (route) => route.fulfill({ contentType: 'text/javascript', body }));
  if (!draws) await page.addInitScript(drawNothing);
  return page;
}

/** @param {Page} page */
const firstFrame = (page) => page.waitForFunction('window.ortholap?.report().frames.count > 0 && performance.now()');

async function start() {
  const warming = await newVisit([], false); // so that the server has packed its files, as a host would have
  await warming.goto(site.url);
  await firstFrame(warming);
  await warming.close();

  const page = await newVisit([], true);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  const bytesPerS = 20e6 / 8;
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: 20,
    downloadThroughput: bytesPerS,
    uploadThroughput: bytesPerS,
  });
  await page.goto(`${site.url}?course=suzuka`, { waitUntil: 'commit' });
  const readyMs = Number(await (await firstFrame(page)).jsonValue());
  const bytes = await page.evaluate(() =>
    performance
      .getEntries()
      .filter(({ name }) => name.startsWith(location.origin))
      .reduce((sum, entry) => sum + /** @type {PerformanceResourceTiming} */ (entry).transferSize, 0),
  );
  console.log(`download: ${(bytes / MEGABYTE).toFixed(2)} MB`);
  console.log(`first frame of a lap, at 20 Mbit/s and 20 ms a request: ${(readyMs / 1000).toFixed(2)} s`);
  await page.close();
}

/** @type {(values: number[], share: number) => string} */
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.round(share * (values.length - 1))].toFixed(1);

/**
 * A frame's time is that of every task of the page's thread until the next frame: jobs, sound and storage too.
 * @param {TraceEvent[]} events
 */
function describeTrace(events) {
  const frames = events.filter(({ name, args }) => name === 'FunctionCall' && args?.data?.functionName === 'gameFrame');
  const { pid, tid } = frames[0];
  const tasks = events.filter((event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid);
  const starts = frames.map(({ ts }) => ts).sort((a, b) => a - b);
  const frameMs = starts.map(() => 0);
  let frame = 0;
  for (const { ts, dur = 0, tdur = 0 } of tasks.sort((a, b) => a.ts - b.ts)) {
    while (starts[frame + 1] <= ts + dur) ++frame;
    frameMs[frame] += tdur / 1000;
  }
  /** @param {'dur' | 'tdur'} clock */
  const longest = (clock) =>
    quantile(
      tasks.map((task) => (task[clock] ?? 0) / 1000),
      1,
    );
  const perSecond = ((starts.length - 1) * 1e6) / (starts[starts.length - 1] - starts[0]);
  return (
    `${perSecond.toFixed(1)} frames a second; processor ms a frame: median ${quantile(frameMs, 0.5)}, ` +
    `99% ${quantile(frameMs, 0.99)}; longest task: ${longest('tdur')} ms of processor, ${longest('dur')} ms by the clock`
  );
}

/** @param {boolean} draws */
async function frames(draws) {
  const drives = ['suzuka', 'monaco', 'monaco&view=chase'].map((course) => ({
    query: `?course=${course}&rivals=19`,
    flags: ['--autopilot'],
  }));
  const cityFlags = ['--cruise', '150', '--map', tileTemplate.replace('/{z}', '/city/{z}') + '.pbf'];
  if (options.city) drives.push({ query: '?at=40.75,-73.98&heading=30&view=chase', flags: cityFlags });
  for (const { query, flags } of drives) {
    const page = await newVisit(flags, draws);
    await page.goto(site.url + query);
    await firstFrame(page);
    await page.keyboard.press('Shift'); // starts the sound
    await browser.startTracing(page, { categories: ['devtools.timeline', 'disabled-by-default-devtools.timeline'] });
    await page.waitForTimeout(drivingMs);
    const { tiles, map } = await report(page);
    const trace = JSON.parse((await browser.stopTracing()).toString());
    console.log(
      `${query}: ${tiles.downloaded} photos, ${map.downloaded} map tiles, ${draws ? 'software WebGL' : 'draw calls dropped'}:`,
    );
    console.log(`  ${describeTrace(trace.traceEvents)}`);
    await page.close();
  }
}

/**
 * The most that any process of a type has held in memory, without the browser's own program files.
 * @param {Map<string, number>} peaks
 */
async function noteMemory(peaks) {
  const devtools = await browser.newBrowserCDPSession();
  for (const { type, id } of (await devtools.send('SystemInfo.getProcessInfo')).processInfo) {
    const sizes = [...readFileSync(`/proc/${id}/status`, 'utf8').matchAll(/Rss(?:Anon|Shmem):\s*(\d+)/g)];
    const bytes = sizes.reduce((sum, [, kibibytes]) => sum + Number(kibibytes) * 1024, 0);
    peaks.set(type, Math.max(peaks.get(type) ?? 0, Math.round(bytes / MEGABYTE)));
  }
  await devtools.detach();
}

async function memory() {
  const page = await newVisit(['--autopilot'], false);
  const peaks = new Map();
  await page.goto(site.url);
  await firstFrame(page);
  for (const [index, course] of COURSES.entries()) {
    await page.evaluate(
      (link) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', link);
        document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
      },
      `${site.url}?course=${course}&rivals=19&view=${index % 2 ? 'heading' : 'chase'}`,
    );
    await reported(page, `report.course === '${course}'`);
    for (let ms = 0; ms < drivingMs / 3; ms += 500) await page.waitForTimeout(500).then(() => noteMemory(peaks));
    console.log(
      `after ${course}: the page's process ${peaks.get('renderer')} MB, software WebGL's ${peaks.get('GPU')} MB`,
    );
  }
  await page.close();
}

/** @type {Record<string, () => Promise<void>>} */
const parts = { start, frames: () => frames(false), software: () => frames(true), memory };
try {
  for (const part of positionals.length > 0 ? positionals : Object.keys(parts)) {
    if (!Object.hasOwn(parts, part)) throw new Error(`"${part}" is not one of ${Object.keys(parts).join(', ')}`);
    await parts[part]();
  }
} finally {
  await closeBrowser();
  site.server.close().closeAllConnections();
}
