// SDL takes every key and cancels what the browser would do with it, which is what keeps the arrows from scrolling.
// So whatever belongs to the browser is stopped here, before SDL sees it.
import { canvas, copyDialog, cover } from './elements.js';

const BROWSER_KEYS = /^(F[5-9]|F1[0-2]|Browser.*|Audio.*|Media.*|Zoom.*|PrintScreen)$/;

/**
 * Copy, undo and redo go by the layout's letter, or by position where it has no Latin ones.
 * @param {KeyboardEvent} event
 */
function isGameShortcut(event) {
  return /^[a-z]$/i.test(event.key) ? /[cyz]/i.test(event.key) : /^Key[CYZ]$/.test(event.code);
}

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (!cover.hidden || copyDialog.open || event.isComposing || event.key === 'Process') return true;
  if (event.key === 'Control' || event.key === 'Meta') return false;
  if (event.ctrlKey || event.metaKey) return !isGameShortcut(event);
  return event.altKey || BROWSER_KEYS.test(event.key) || (event.shiftKey && event.key === 'Insert');
}

export function shareKeysWithBrowser() {
  addEventListener('keydown', (event) => belongsToBrowser(event) && event.stopImmediatePropagation(), true);
  // Text comes through typing.js.
  addEventListener('keypress', (event) => event.stopImmediatePropagation(), true);
  addEventListener('wheel', (event) => event.ctrlKey && event.stopImmediatePropagation(), true);
  // The right button goes back, or brakes.
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  // Inside another page's frame, nothing else would bring the keys here.
  canvas.addEventListener('pointerdown', () => focus());
}
