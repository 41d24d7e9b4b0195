// Files in by drop or picker, and out as downloads. None leaves the device.
import { copied, copyDialog, picker } from './elements.js';
import { isKept } from './storage.js';

/** @import { Send } from './messages.js' */
/** @import { FileSystem } from './ortholap.js' */

const LARGEST_MIB = 128;
const INBOX = '/tmp';
const DOWNLOAD_LIFE_MS = 60_000;

/**
 * @param {FileSystem} fs
 * @param {Send} send
 */
export function takeDroppedFiles(fs, send) {
  let lastPath = '';
  /** @param {File | undefined} file */
  const take = async (file) => {
    if (!file) return;
    if (file.size > LARGEST_MIB * 2 ** 20) {
      const text = `${file.name}: a browser takes files of up to ${LARGEST_MIB} MiB; use the desktop game`;
      return send({ kind: 'notice', text });
    }
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (lastPath && fs.analyzePath(lastPath).exists) fs.unlink(lastPath);
      lastPath = `${INBOX}/${file.name.replaceAll('/', '_')}`;
      fs.writeFile(lastPath, bytes, { canOwn: true });
      send({ kind: 'file', text: lastPath });
    } catch {
      send({ kind: 'notice', text: `${file.name}: cannot be read; choose a file, and not a folder` });
    }
  };

  addEventListener('dragover', (event) => {
    event.preventDefault();
    document.body.classList.add('dropping');
  });
  addEventListener('dragleave', () => document.body.classList.remove('dropping'));
  addEventListener('drop', (event) => {
    event.preventDefault();
    document.body.classList.remove('dropping');
    take(event.dataTransfer?.files[0]);
  });
  picker.addEventListener('change', async () => {
    await take(picker.files?.[0]);
    picker.value = ''; // or the same file could not be chosen twice
  });
}

/** @param {Send} send */
export function pickFile(send) {
  if (navigator.userActivation?.isActive === false) {
    send({ kind: 'notice', text: 'The browser opens its picker only for a key, a click or a tap' });
  } else {
    picker.click();
  }
}

/**
 * @param {FileSystem} fs
 * @param {string} path
 */
export function download(fs, path) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([fs.readFile(path)], { type: 'application/octet-stream' }));
  link.download = path.slice(path.lastIndexOf('/') + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_LIFE_MS);
  if (!isKept(path)) fs.unlink(path);
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    copied.value = text;
    copyDialog.showModal();
    copied.select();
  }
}
