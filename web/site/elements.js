/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html lacks #${id}`);
  return found;
}

export const canvas = element('canvas', HTMLCanvasElement);
export const field = element('field', HTMLInputElement);
export const picker = element('picker', HTMLInputElement);
export const spoken = {
  screen: element('screen', HTMLElement),
  row: element('row', HTMLElement),
  notice: element('notice', HTMLElement),
};
export const cover = element('cover', HTMLElement);
export const progress = element('progress', HTMLProgressElement);
export const status = element('status', HTMLElement);
export const reload = element('reload', HTMLButtonElement);
export const copyDialog = element('copy', HTMLDialogElement);
export const copied = element('copied', HTMLInputElement);
