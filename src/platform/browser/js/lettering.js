// Text for draw/lettering.cpp. The browser shapes it, and takes the scripts that Roboto lacks from the system's fonts.

/** @typedef {{font: string, lines: string[], widths: number[], width: number, height: number, baseline: number}} Layout */

// In the order of draw::Face.
const FACES = [
  { file: 'Roboto-Regular.ttf', style: 'normal', weight: '400' },
  { file: 'Roboto-Bold.ttf', style: 'normal', weight: '700' },
  { file: 'RobotoCondensed-BoldItalic.ttf', style: 'italic', weight: '700' },
];
const FAMILY = 'OrtholapRoboto';
const ASCENT_EM = 1900 / 2048;
const DESCENT_EM = 500 / 2048;

const IDEOGRAPH = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}';
// What a line does not break within: an ideograph with its closing marks, or a word up to a hyphen or a slash.
const UNBROKEN = new RegExp(`(?:[${IDEOGRAPH}][\\p{Pe}、。ー]*|[^ /\\-${IDEOGRAPH}]+[/\\-]*|[/\\-]+) *| +`, 'gu');
const LETTER = /\P{M}\p{M}*|\p{M}+/gu;

const sheet = document.createElement('canvas');
const pen = /** @type {CanvasRenderingContext2D} */ (sheet.getContext('2d', { willReadFrequently: true }));
let penFont = '';

/** @param {(file: string) => BufferSource} read */
export async function loadFonts(read) {
  const faces = FACES.map(({ file, style, weight }) => new FontFace(FAMILY, read(file), { style, weight }).load());
  for (const face of await Promise.all(faces)) document.fonts.add(face);
}

/** @param {string} font */
function useFont(font) {
  if (font !== penFont) pen.font = penFont = font;
}

/** @param {string} text */
const widthOf = (text) => pen.measureText(text).width;

/**
 * The longest start of a text that fits with the ending.
 * @param {string} text
 * @param {string} ending
 * @param {number} maxWidth
 * @param {number} fewest letters, whether they fit or not
 */
function fittingStart(text, ending, maxWidth, fewest) {
  const letters = text.match(LETTER) ?? [];
  let fits = fewest;
  for (let most = letters.length; fits < most;) {
    const count = Math.ceil((fits + most) / 2);
    if (widthOf(letters.slice(0, count).join('') + ending) <= maxWidth) fits = count;
    else most = count - 1;
  }
  return letters.slice(0, fits).join('');
}

/**
 * @param {string} text
 * @param {number} maxWidth
 */
function wrapped(text, maxWidth) {
  const lines = [];
  let line = '';
  for (const piece of text.match(UNBROKEN) ?? []) {
    if (widthOf((line + piece).trimEnd()) > maxWidth) {
      if (line) lines.push(line.trimEnd());
      line = piece;
      while (widthOf(line.trimEnd()) > maxWidth) {
        const start = fittingStart(line, '', maxWidth, 1);
        if (start === line.trimEnd()) break;
        lines.push(start);
        line = line.slice(start.length);
      }
    } else {
      line += piece;
    }
  }
  return [...lines, line];
}

/**
 * @param {string} text
 * @param {number} face
 * @param {number} sizePx
 * @param {number} maxWidth 0 for no limit
 * @param {boolean} wrap
 * @returns {Layout}
 */
export function layOutText(text, face, sizePx, maxWidth, wrap) {
  const font = `${FACES[face].style} ${FACES[face].weight} ${sizePx}px ${FAMILY}, sans-serif`;
  useFont(font);
  let lines = [text];
  let widths = [widthOf(text)];
  if (maxWidth > 0 && widths[0] > maxWidth) {
    lines = wrap ? wrapped(text, maxWidth) : [`${fittingStart(text, '…', maxWidth, 0)}…`];
    widths = lines.map(widthOf);
  }
  const baseline = Math.ceil(sizePx * ASCENT_EM);
  const height = lines.length * (baseline + Math.ceil(sizePx * DESCENT_EM));
  return { font, lines, widths, width: Math.ceil(Math.max(...widths)), height, baseline };
}

/**
 * @param {Layout} layout
 * @param {Uint32Array} pixels premultiplied 0xAARRGGBB, and clear
 * @param {number} width
 * @param {number} margin
 * @param {number} align 0 for the left, 1 for the right
 * @param {number} rgb
 * @param {number} haloWidth
 * @param {number} haloAlpha
 */
export function paintText(layout, pixels, width, margin, align, rgb, haloWidth, haloAlpha) {
  const height = pixels.length / width;
  if (width > sheet.width || height > sheet.height) {
    sheet.width = Math.max(width, sheet.width);
    sheet.height = Math.max(height, sheet.height);
    penFont = '';
  }
  useFont(layout.font);
  pen.clearRect(0, 0, width, height);
  /** @param {'strokeText' | 'fillText'} how */
  const write = (how) =>
    layout.lines.forEach((line, i) => {
      const left = margin + Math.round(align * (layout.width - layout.widths[i]));
      pen[how](line, left, margin + layout.baseline + (i * layout.height) / layout.lines.length);
    });
  if (haloWidth > 0) {
    Object.assign(pen, { lineWidth: haloWidth, lineJoin: 'round', strokeStyle: `rgba(0,0,0,${haloAlpha})` });
    write('strokeText');
  }
  pen.fillStyle = `#${rgb.toString(16).padStart(6, '0')}`;
  write('fillText');

  const rgba = pen.getImageData(0, 0, width, height).data;
  for (let i = 0, at = 0; i < pixels.length; ++i, at += 4) {
    const alpha = rgba[at + 3];
    if (alpha === 0) continue;
    const share = alpha / 255;
    pixels[i] =
      (alpha << 24) |
      ((rgba[at] * share + 0.5) << 16) |
      ((rgba[at + 1] * share + 0.5) << 8) |
      (rgba[at + 2] * share + 0.5);
  }
}
