// The service worker: it keeps one whole release, and answers from that. Tiles are not its business.
// web/assemble.mjs puts RELEASE in front of it, so that its bytes change with every release.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_FAMILY = `ortholap ${scope} `;
const CACHE = CACHE_FAMILY + RELEASE.id;
const CONFIG = `${scope}config.json`;
const CONFIG_PATIENCE_MS = 1500;

// A file that does not match its hash, as while a release is being uploaded, fails the install. The old one stays.
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(
    RELEASE.files.map(({ address, integrity }) => new Request(address, { integrity, cache: 'no-cache' })),
  );
  await freshConfig();
}

async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_FAMILY) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function freshConfig() {
  const response = await fetch(CONFIG, { cache: 'no-cache' });
  if (response.status >= 500) throw new Error('the server is failing');
  await (await caches.open(CACHE)).put(CONFIG, response.clone());
  return response;
}

// The site's owner may edit it at any time, so the server is asked first.
async function config() {
  const fresh = freshConfig();
  const late = new Promise((resolve) => setTimeout(resolve, CONFIG_PATIENCE_MS));
  const prompt = await Promise.race([fresh, late]).catch(() => undefined);
  return prompt ?? (await caches.match(CONFIG, { cacheName: CACHE })) ?? fresh;
}

/** @param {Request} request */
function keptAddressOf(request) {
  const page = request.url.split(/[?#]/)[0];
  if (page === scope || page === `${scope}index.html`) return './';
  return RELEASE.files.find(({ address }) => new URL(address, scope).href === request.url)?.address;
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('message', () => worker.skipWaiting());
worker.addEventListener('fetch', (event) => {
  const address = keptAddressOf(event.request);
  if (event.request.url === CONFIG) {
    event.respondWith(config());
  } else if (address) {
    event.respondWith(caches.match(address, { cacheName: CACHE }).then((kept) => kept ?? fetch(event.request)));
  }
});
