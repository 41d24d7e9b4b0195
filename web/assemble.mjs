// Puts the page round the compiled game.
// usage: node web/assemble.mjs SITE   where SITE already holds ortholap.js, ortholap.wasm, ortholap.data and licences.txt
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SOURCE = fileURLToPath(new URL('site', import.meta.url));
const ICON = fileURLToPath(new URL('../packaging/ortholap.svg', import.meta.url));
const GAME_FILES = { script: 'ortholap.js', code: 'ortholap.wasm', data: 'ortholap.data' };

/** @param {Buffer | string} bytes */
const sha256 = (bytes) => createHash('sha256').update(bytes).digest();

/** @param {Buffer | string} bytes */
const shortHash = (bytes) => sha256(bytes).toString('hex', 0, 6);

/** @param {string} site */
export function assemble(site) {
  const read = (/** @type {string} */ name) => readFileSync(join(site, name));
  const copied = readdirSync(SOURCE).filter((name) => !name.endsWith('.d.ts') && name !== 'worker.js');
  for (const name of copied) copyFileSync(join(SOURCE, name), join(site, name));
  copyFileSync(ICON, join(site, 'icon.svg'));
  // It is optional, but a browser logs an error for each file that it misses.
  if (!existsSync(join(site, 'config.json'))) writeFileSync(join(site, 'config.json'), '{}\n');

  const game = Object.entries(GAME_FILES).map(([part, name]) => {
    const bytes = read(name);
    return { part, name, address: `./${name}?v=${shortHash(bytes)}`, bytes: bytes.length };
  });
  const parts = Object.fromEntries(game.map(({ part, address, bytes }) => [part, { address, bytes }]));
  writeFileSync(join(site, 'release.js'), `export const game = ${JSON.stringify(parts, null, 2)};\n`);

  const others = [...copied, 'icon.svg', 'release.js', 'licences.txt'].map((name) => ({ name, address: `./${name}` }));
  const hashed = [...game, ...others].map((file) => ({ ...file, hash: sha256(read(file.name)).toString('base64') }));
  // Hosts add to pages and recompress pictures, so only code and data are held to their hashes.
  const files = hashed.map(({ name, address, hash }) => ({
    address: name === 'index.html' ? './' : address,
    integrity: /\.(js|wasm|data)$/.test(name) ? `sha256-${hash}` : undefined,
  }));
  const release = { id: shortHash(hashed.map(({ hash }) => hash).join()), files };
  const worker = readFileSync(join(SOURCE, 'worker.js'), 'utf8');
  writeFileSync(join(site, 'worker.js'), `const RELEASE = ${JSON.stringify(release, null, 2)};\n\n${worker}`);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) assemble(process.argv[2]);
