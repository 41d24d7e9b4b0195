// Typing, pasting, input methods and a phone's keyboard, all through one unseen <input> over the game's own field.
import { canvas, copyDialog, field } from './elements.js';

/** @import { Send, State } from './messages.js' */

// A phone's Backspace shows only as text that goes, so the field always holds some.
const FILLER = '\u200b';

// They travel with the text, and not through SDL, so as to stay in order with it.
const EDITING_KEYS = new Map([
  ['Backspace', 'Backspace'],
  ['Delete', 'Delete'],
  ['Enter', 'Return'],
]);

/** @param {Send} send */
function passOnText(send) {
  const typed = () => field.value.replace(FILLER, '');
  const commit = () => {
    if (typed()) send({ kind: 'text', text: typed() });
    field.value = FILLER;
  };
  field.value = FILLER;
  field.addEventListener('input', (event) => {
    if (/** @type {InputEvent} */ (event).isComposing) return send({ kind: 'composition', text: typed() });
    if (field.value === '') send({ kind: 'key', text: 'Backspace' });
    commit();
  });
  field.addEventListener('compositionend', () => {
    send({ kind: 'composition', text: '' });
    commit();
  });
  field.addEventListener('keydown', (event) => {
    const key = EDITING_KEYS.get(event.key);
    if (!key) return;
    event.preventDefault();
    event.stopPropagation();
    // Safari ends a composition first, and then reports its Enter with this code.
    if (event.keyCode !== 229 && !(event.repeat && key === 'Return')) send({ kind: 'key', text: key });
  });
  document.addEventListener('paste', (event) => {
    if (copyDialog.open) return;
    event.preventDefault();
    send({ kind: 'text', text: event.clipboardData?.getData('text/plain') ?? '' });
  });
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function followTyping(send) {
  passOnText(send);
  // Under a finger the field takes the focus only when it is tapped, since its keyboard covers half the screen.
  let byTouch = matchMedia('(pointer: coarse)').matches;
  /** @type {PointerEvent | undefined} */
  let tap;
  canvas.addEventListener('pointerdown', (event) => {
    byTouch = event.pointerType !== 'mouse';
    if (byTouch) field.blur();
    tap = event;
  });
  addEventListener('keydown', () => field.hidden || copyDialog.open || field.focus({ preventScroll: true }), true);

  return (state) => {
    const [left, top, width, height] = (state.field ?? [0, 0, 0, 0]).map((share) => `${100 * share}%`);
    Object.assign(field.style, { left, top, width, height });
    field.classList.toggle('touched', byTouch);
    field.hidden = !state.typing;
    const tapped = tap && document.elementFromPoint(tap.clientX, tap.clientY) === field;
    tap = undefined;
    if (state.typing && !copyDialog.open && (!byTouch || tapped)) field.focus({ preventScroll: true });
  };
}
