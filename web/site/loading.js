import { game } from './release.js';

/** @import { Game, Hooks } from './ortholap.js' */

/**
 * @param {string} address
 * @param {(bytes: number) => void} count
 */
async function fetchCounted(address, count) {
  const response = await fetch(address);
  if (!response.ok || !response.body)
    throw new Error(`${address.split('?')[0]}: the server answered ${response.status}.`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  // The type is set here, since some hosts do not know it, and the browser would then refuse to compile.
  return new Response(response.body.pipeThrough(counter), { headers: { 'Content-Type': 'application/wasm' } });
}

/**
 * Downloads the game, and compiles it as it comes.
 * @param {(share: number) => void} showProgress
 * @param {Hooks} hooks
 * @returns {Promise<Game>}
 */
export async function loadGame(showProgress, hooks) {
  let arrived = 0;
  /** @param {number} bytes */
  const count = (bytes) => showProgress((arrived += bytes) / (game.code.bytes + game.data.bytes));
  /** @type {[typeof import('./ortholap.js'), WebAssembly.Module, ArrayBuffer]} */
  const [script, code, data] = await Promise.all([
    import(game.script.address),
    WebAssembly.compileStreaming(fetchCounted(game.code.address, count)),
    fetchCounted(game.data.address, count).then((response) => response.arrayBuffer()),
  ]);
  return new Promise((resolve, reject) => {
    script
      .default({
        ...hooks,
        getPreloadedPackage: () => data,
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(code, imports).then((instance) => done(instance, code), reject);
        },
      })
      .then(resolve, reject);
  });
}
