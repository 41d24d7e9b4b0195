// Serves a folder on loopback as a plain static host would: with gzip, and no special headers.
// usage: node web/serve.mjs SITE [PORT]
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

const TYPES = new Map([
  ['.css', 'text/css'],
  ['.html', 'text/html'],
  ['.jpg', 'image/jpeg'],
  ['.js', 'text/javascript'],
  ['.json', 'application/json'],
  ['.png', 'image/png'],
  ['.svg', 'image/svg+xml'],
  ['.txt', 'text/plain; charset=utf-8'],
  ['.wasm', 'application/wasm'],
]);

/** @type {Map<string, {tag: string, bytes: Promise<Buffer>}>} */
const packed = new Map();

/**
 * @param {string} file
 * @param {string} tag
 */
function packedBytes(file, tag) {
  let kept = packed.get(file);
  if (kept?.tag !== tag)
    packed.set(file, (kept = { tag, bytes: readFile(file).then((bytes) => promisify(gzip)(bytes)) }));
  return kept.bytes;
}

/**
 * @param {string} site
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
async function answer(site, request, response) {
  const path = posix.normalize(`/${decodeURIComponent((request.url ?? '').split('?')[0])}`);
  const file = join(site, path.endsWith('/') ? `${path}index.html` : path);
  const { size, mtimeMs } = await stat(file);
  const tag = `"${size}-${mtimeMs}"`;
  const headers = { 'Content-Type': TYPES.get(extname(file)) ?? 'application/octet-stream', ETag: tag };
  const range = /^bytes=(\d+)-(\d+)$/.exec(request.headers.range ?? ''); // of a PMTiles archive
  if (range) {
    const part = (await readFile(file)).subarray(Number(range[1]), Number(range[2]) + 1);
    const span = `bytes ${range[1]}-${Number(range[1]) + part.length - 1}/${size}`;
    response.writeHead(206, { ...headers, 'Content-Range': span }).end(part);
  } else if (request.headers['if-none-match'] === tag) {
    response.writeHead(304, headers).end();
  } else {
    const packs = request.headers['accept-encoding']?.includes('gzip');
    const bytes = await (packs ? packedBytes(file, tag) : readFile(file));
    response.writeHead(200, { ...headers, ...(packs && { 'Content-Encoding': 'gzip' }) }).end(bytes);
  }
}

/**
 * @param {string} site
 * @param {number} port 0 for any that is free
 */
export async function serve(site, port) {
  const server = createServer((request, response) => {
    answer(site, request, response).catch(() => response.writeHead(404).end());
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${address.port}/` };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { url } = await serve(process.argv[2], Number(process.argv[3] ?? 8000));
  console.log(`Ortholap is at ${url} until you press Ctrl+C`);
}
