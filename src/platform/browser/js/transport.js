// HTTP for tiles/http_client.cpp, and addresses and dates for tiles/url.cpp.

/** @typedef {{url: string, accept: string, range?: string, renews: boolean, maxBytes: number, silenceS: number}} Wish */
/**
 * @typedef {object} Outcome
 * @property {'whole' | 'unreachable' | 'timed_out' | 'broken' | 'too_large' | 'unreadable'} transfer
 * @property {string} error never holds the address, which may hold a key
 * @property {string} url
 * @property {boolean} redirected
 * @property {number} status
 * @property {[string, string][]} headers
 * @property {Uint8Array} body
 * @property {number} seconds
 */

const PROBE_HOLDS_MS = 2000;

/** @type {Map<number, AbortController>} */
const transfers = new Map();
/** @type {Set<string>} */
const readableOrigins = new Set();
/** @type {Map<string, Promise<boolean>>} */
const probes = new Map();

/**
 * A browser gives one error for a host that is away and for one that bars pages. Only the second answers this.
 * @param {URL} url
 * @param {number} silenceS
 */
function answersAtAll(url, silenceS) {
  let probe = probes.get(url.origin);
  if (!probe) {
    const signal = AbortSignal.timeout(silenceS * 500);
    probe = fetch(url, { method: 'HEAD', mode: 'no-cors', credentials: 'omit', cache: 'no-store', signal })
      .then(
        () => true,
        () => false,
      )
      .finally(() => setTimeout(() => probes.delete(url.origin), PROBE_HOLDS_MS));
    probes.set(url.origin, probe);
  }
  return probe;
}

/**
 * @param {Wish} wish
 * @returns {Promise<Pick<Outcome, 'transfer' | 'error'>>}
 */
async function explainFailure(wish) {
  const url = new URL(wish.url);
  if (await answersAtAll(url, wish.silenceS)) {
    // Many servers let pages read their tiles, and not their errors.
    if (readableOrigins.has(url.origin)) return { transfer: 'broken', error: 'an answer that a page may not read' };
    return { transfer: 'unreadable', error: '' };
  }
  const mixed = location.protocol === 'https:' && url.protocol === 'http:';
  return { transfer: 'unreachable', error: mixed ? 'a secure page needs an https address' : 'no connection' };
}

/**
 * Null for a body that is too large.
 * @param {Response} response
 * @param {number} maxBytes
 * @param {() => void} onBytes
 */
async function readBody(response, maxBytes, onBytes) {
  const chunks = [];
  let size = 0;
  const reader = response.body?.getReader();
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length;
    if (size > maxBytes) return null;
    chunks.push(part.value);
    onBytes();
  }
  const body = new Uint8Array(size);
  for (const chunk of chunks.reverse()) body.set(chunk, (size -= chunk.length));
  return body;
}

/**
 * @param {Wish} wish
 * @param {AbortController} controller
 * @param {Outcome} outcome
 */
async function transfer(wish, controller, outcome) {
  const giveUp = () => controller.abort();
  const deadline = setTimeout(giveUp, wish.silenceS * 3000);
  let silence = setTimeout(giveUp, wish.silenceS * 1000);
  try {
    // If-None-Match would need a preflight, which tile servers seldom answer. The browser sends its own validators.
    const response = await fetch(wish.url, {
      headers: wish.range ? { accept: wish.accept, range: wish.range } : { accept: wish.accept },
      cache: wish.renews ? 'no-cache' : 'default',
      credentials: 'omit',
      referrerPolicy: 'strict-origin',
      signal: controller.signal,
    });
    readableOrigins.add(new URL(wish.url).origin);
    const { url, redirected, status } = response;
    Object.assign(outcome, { url, redirected, status, headers: [...response.headers] });
    const body = await readBody(response, wish.maxBytes, () => {
      clearTimeout(silence);
      silence = setTimeout(giveUp, wish.silenceS * 1000);
    });
    Object.assign(outcome, body ? { body } : { transfer: 'too_large' });
    if (!body) giveUp();
  } catch {
    if (controller.signal.aborted) outcome.transfer = 'timed_out';
    else if (outcome.status !== 0) Object.assign(outcome, { transfer: 'broken', error: 'the connection was lost' });
    else Object.assign(outcome, await explainFailure(wish));
  } finally {
    clearTimeout(silence);
    clearTimeout(deadline);
  }
}

/**
 * @param {number} id
 * @param {Wish} wish
 * @param {(id: number, outcome: Outcome) => void} end is called later, never from within
 */
export function startTransfer(id, wish, end) {
  const controller = new AbortController();
  const start = performance.now();
  /** @type {Outcome} */
  const outcome = {
    transfer: 'whole',
    error: '',
    url: wish.url,
    redirected: false,
    status: 0,
    headers: [],
    body: new Uint8Array(),
    seconds: 0,
  };
  // Each try without a network would put an error in the console.
  const hopeless = !navigator.onLine && !/^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])[:/]/.test(wish.url);
  if (hopeless) Object.assign(outcome, { transfer: 'unreachable', error: 'the browser is offline' });
  transfers.set(id, controller);
  (hopeless ? Promise.resolve() : transfer(wish, controller, outcome)).then(() => {
    if (transfers.delete(id)) end(id, { ...outcome, seconds: (performance.now() - start) / 1000 });
  });
}

/** @param {number} id */
export function dropTransfer(id) {
  transfers.get(id)?.abort();
  transfers.delete(id);
}

/**
 * @param {string} base
 * @param {string} reference
 */
export function parseUrl(base, reference) {
  try {
    const url = new URL(reference, base);
    const port = url.port || (url.protocol === 'https:' ? '443' : '80');
    return /^[^%]+$/.test(url.hostname) ? { whole: url.href, name: url.hostname.replace(/\.$/, ''), port } : null;
  } catch {
    return null;
  }
}

/**
 * Seconds since 1970, or NaN.
 * @param {string} date
 */
export function parseHttpDate(date) {
  // Date.parse finds a year in "0", and takes asctime's form for local time.
  if (!/[a-z]{3}.*\d\d:\d\d/i.test(date)) return NaN;
  const spaced = date.replace(/-([a-z]{3})-/i, ' $1 ');
  return Date.parse(/(GMT|UTC|[A-Z][SD]T|[+-]\d{4})\s*$/.test(spaced) ? spaced : `${spaced} GMT`) / 1000;
}
