// The game's files live in memory. This keeps a copy of the player's in IndexedDB, and in every other open tab.

/** @import { FileSystem } from './ortholap.js' */
/** @typedef {{path: string, bytes?: Uint8Array, changedMs: number}} Stored a removed file has no bytes */

const TILES = '/home/player/.cache/';
const TILE_BATCH_MS = 1000;
const FORBIDDEN =
  'This browser forbids storage, so nothing is kept once the page closes. You can export from the Library';
const FULL = "The browser's storage is full, so your latest changes are not kept. You can export from the Library";
const FULL_OF_TILES = "The browser's storage is full, so no more of the ground is kept for playing offline";

/**
 * Locks and half-written files are left out.
 * @param {string} path
 */
export const isKept = (path) => path.startsWith('/home/player/.') && !/(\.part|[./]lock)$/.test(path);

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * All of the change is made, or none. Resolves to whether it was.
 * @param {IDBDatabase} database
 * @param {(files: IDBObjectStore) => void} change
 * @returns {Promise<boolean>}
 */
function commit(database, change) {
  return new Promise((resolve) => {
    const transaction = database.transaction('files', 'readwrite');
    transaction.oncomplete = () => resolve(true);
    transaction.onabort = () => resolve(false);
    change(transaction.objectStore('files'));
    transaction.commit();
  }).catch(() => false);
}

/**
 * @param {FileSystem} fs
 * @param {Stored} file
 */
function restore(fs, { path, bytes, changedMs }) {
  if (bytes) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    fs.writeFile(path, bytes, { canOwn: true });
    fs.utime(path, changedMs, changedMs);
  } else if (fs.analyzePath(path).exists) {
    fs.unlink(path);
  }
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 * @returns {Stored}
 */
function snapshot(fs, path) {
  if (!fs.analyzePath(path).exists) return { path, changedMs: 0 };
  return { path, bytes: fs.readFile(path), changedMs: fs.stat(path).mtime.getTime() };
}

/**
 * Emscripten's own IDBFS compares every file at each sync, which with a cache of tiles would stall the game.
 * @param {FileSystem} fs
 * @param {(path: string) => void} changed
 */
function watch(fs, changed) {
  const { close, rename, unlink, utime } = fs;
  fs.close = (stream) => {
    close(stream);
    if (stream.flags & 3) changed(stream.path); // it was open for writing
  };
  fs.rename = (from, to) => {
    rename(from, to);
    changed(from);
    changed(to);
  };
  fs.unlink = (path) => {
    unlink(path);
    changed(path);
  };
  fs.utime = (path, readMs, changedMs) => {
    utime(path, readMs, changedMs);
    changed(path);
  };
}

class Mirror {
  /** @type {Set<string>} */ #own = new Set();
  /** @type {Set<string>} */ #tiles = new Set();
  /** @type {Set<string>} */ #failed = new Set();
  /** @type {Set<string>} */ #said = new Set();
  #tabs = new BroadcastChannel('ortholap');
  #hearing = false;
  #database;
  #fs;
  #notify;

  /**
   * @param {IDBDatabase} database
   * @param {FileSystem} fs
   * @param {(text: string) => void} notify
   */
  constructor(database, fs, notify) {
    this.#database = database;
    this.#fs = fs;
    this.#notify = notify;
    watch(fs, (path) => this.#note(path));
    // The game merges its records and settings with what their files hold, so those must hold what other tabs saved.
    this.#tabs.onmessage = (/** @type {MessageEvent<Stored[]>} */ { data }) => {
      this.#hearing = true;
      for (const file of data) restore(fs, file);
      this.#hearing = false;
    };
    document.addEventListener('visibilitychange', () => this.#saveTiles());
  }

  /** @param {string} path */
  #note(path) {
    if (this.#hearing || !isKept(path)) return;
    if (!path.startsWith(TILES)) {
      if (this.#own.size === 0) queueMicrotask(() => this.#saveOwn());
      this.#own.add(path);
    } else if (this.#said.size === 0) {
      if (this.#tiles.size === 0) setTimeout(() => this.#saveTiles(), TILE_BATCH_MS);
      this.#tiles.add(path);
    }
  }

  /** @param {Iterable<string>} paths */
  #save(paths) {
    return commit(this.#database, (files) => {
      for (const file of [...paths].map((path) => snapshot(this.#fs, path))) {
        if (file.bytes) files.put(file);
        else files.delete(file.path);
      }
    });
  }

  async #saveOwn() {
    this.#tabs.postMessage([...this.#own].map((path) => snapshot(this.#fs, path)));
    const paths = new Set([...this.#failed, ...this.#own]);
    this.#own.clear();
    this.#failed.clear();
    if (await this.#save(paths)) return;
    // Tiles can be fetched again, so they make room.
    await commit(this.#database, (files) => files.delete(IDBKeyRange.bound(TILES, `${TILES}\uffff`)));
    if (await this.#save(paths)) return this.#sayOnce(FULL_OF_TILES);
    for (const path of paths) this.#failed.add(path);
    this.#sayOnce(FULL);
  }

  async #saveTiles() {
    const paths = [...this.#tiles];
    this.#tiles.clear();
    if (paths.length > 0 && !(await this.#save(paths)) && this.#said.size === 0) this.#sayOnce(FULL_OF_TILES);
  }

  /** @param {string} text */
  #sayOnce(text) {
    if (!this.#said.has(text)) this.#notify(text);
    this.#said.add(text);
  }
}

/**
 * Reads what is stored. `mirror` then puts it into the game's file system, and follows every change there.
 * @returns {Promise<{mirror(fs: FileSystem, notify: (text: string) => void): void, problem?: string}>}
 */
export async function openStorage() {
  try {
    const opening = indexedDB.open('ortholap', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('files', { keyPath: 'path' });
    const database = await resultOf(opening);
    database.onversionchange = () => database.close();
    /** @type {Stored[]} */
    const files = await resultOf(database.transaction('files').objectStore('files').getAll());
    return {
      mirror(fs, notify) {
        for (const file of files.splice(0)) restore(fs, file);
        new Mirror(database, fs, notify);
      },
    };
  } catch {
    return { mirror() {}, problem: FORBIDDEN };
  }
}
