// The browser's tables in place of ICU's, for io/unicode.cpp. Text goes both ways as bytes.

const encoder = new TextEncoder();

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function decode(bytes, encoding = 'utf-8') {
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
export function toUtf8(bytes, encoding) {
  return encoder.encode(decode(bytes, encoding));
}

/**
 * Down, up and down again turns both ẞ and ß into ss. One at a time, a final sigma is like any other.
 * @param {string} letter
 */
function foldCase(letter) {
  if (letter === 'ı') return letter;
  const upper = letter.toLowerCase().toUpperCase();
  return /\p{Script=Cherokee}/u.test(letter) ? upper : upper.toLowerCase();
}

/** @param {Uint8Array} bytes */
export function folded(bytes) {
  const visible = decode(bytes).replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return encoder.encode(Array.from(visible.normalize('NFKD'), foldCase).join('').normalize('NFKC'));
}

/** @param {Uint8Array} bytes */
export function withoutAccents(bytes) {
  return encoder.encode(
    decode(bytes)
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC'),
  );
}
