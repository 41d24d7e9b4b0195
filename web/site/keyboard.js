// SDL takes every key and cancels what the browser would do with it, which is what keeps the arrows from scrolling.
// So whatever belongs to the browser is stopped here, before SDL sees it.
import { canvas, copyDialog, cover } from './elements.js';

const BROWSER_KEYS = /^(F[5-9]|F1[0-2]|Browser.*|Audio.*|Media.*|Zoom.*|PrintScreen)$/;

/** @param {KeyboardEvent} event */
function isUndoOrRedo(event) {
  return /^[a-z]$/i.test(event.key) ? /[yz]/i.test(event.key) : /^Key[YZ]$/.test(event.code);
}

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (!cover.hidden || copyDialog.open || event.isComposing || event.key === 'Process') return true;
  if (event.key === 'Control' || event.key === 'Meta') return false;
  if (event.ctrlKey || event.metaKey) return !isUndoOrRedo(event);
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
