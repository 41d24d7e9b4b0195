// Each stand-in of src/platform/browser, held to the library that the desktop uses. See tests/stand_ins.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { openModule } from './bare_module.mjs';
import { CHECKOUT, scratch } from './browser.mjs';

/** @typedef {(library: any, standIn: any, question: any[]) => boolean} Agreement */

let seed = 1;
/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + ((high - low) * (seed = (seed * 48271) % 2147483647)) / 2147483647;
/** @type {<Item>(count: number, make: (index: number) => Item) => Item[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
/** @type {(name: string, values: unknown[]) => unknown[][]} */
const each = (name, values) => values.map((value) => [name, value]);

/** @type {Agreement} */
const same = (library, standIn) =>
  library?.error ? Boolean(standIn?.error) : JSON.stringify(library) === JSON.stringify(standIn);

const SAMPLES = [
  'time,lat,lng\r\n0.1,34.84,136.53\r\n',
  '\ufeffCafé “São Paulo” – 12 €\n',
  '\ufeff鈴鹿,速度 🏁\n',
  '1,2',
];

/** @param {string} text */
function encodings(text) {
  const utf16 = Buffer.from(text, 'utf16le');
  const utf32 = Buffer.from(Uint32Array.from(text, (letter) => letter.codePointAt(0) ?? 0).buffer);
  const whole = [Buffer.from(text), utf16, Buffer.from(utf16).swap16(), utf32, Buffer.from(utf32).swap32()];
  return whole.map((bytes) => [...bytes]);
}

test("the stand-ins give the libraries' results", async (t) => {
  const { page, close } = await openModule('stand-ins');
  t.after(close);
  await page.evaluate(`game.FS.mkdirTree(${JSON.stringify(scratch)}), game.loadFonts()`);

  /** @type {(title: string, questions: unknown[][], agrees?: Agreement) => Promise<void>} */
  const hold = (title, questions, agrees = same) =>
    t.test(title, async () => {
      const input = JSON.stringify(questions);
      const options = { input, env: { HOME: scratch }, maxBuffer: 1 << 26 };
      const expected = JSON.parse(execFileSync(join(CHECKOUT, 'build/tests/bin/stand-ins'), options).toString());
      const got = JSON.parse(await page.evaluate(`game.answers(${JSON.stringify(input)})`));
      assert.equal(expected.length, questions.length);
      const differing = questions.flatMap((question, i) =>
        agrees(expected[i], got[i], question) ? [] : [JSON.stringify({ question, library: expected[i], got: got[i] })],
      );
      assert.equal(differing.length, 0, differing.slice(0, 30).join('\n'));
    });

  await hold('PROJ: every shipped course is the same track, to the bit', [['tracks']]);

  await hold(
    'PROJ: the local frame, to a tenth of a micrometre',
    times(500, (i) => {
      const [lat, lng] = [
        [0, 0],
        [85, 179.9],
        [-85, -180],
      ][i] ?? [between(-84, 84), between(-180, 180)];
      const near = [lat + between(-0.5, 0.5), lng + between(-0.5, 0.5)];
      return ['project', lat, lng, ...near, between(-5e4, 5e4), between(-5e4, 5e4)];
    }),
    (library, standIn) => [1e-7, 1e-7, 1e-12, 1e-11].every((most, i) => Math.abs(library[i] - standIn[i]) < most),
  );

  await hold(
    'PROJ: degrees, Web Mercator and UTM, to a millimetre',
    [
      ...[4326, 4979, 4258, 4269, 4283, 4612, 6668, 7844].map((code) => ['grid', code, 20.5, 10.25]),
      ...times(5, () => ['grid', 3857, between(-2e7, 2e7), between(-1.5e7, 1.5e7)]),
      ...[32601, 32631, 32653, 32660, 25828, 25832, 25837].map((code) => [
        'grid',
        code,
        between(3e5, 7e5),
        between(4e6, 7e6),
      ]),
      ...[32701, 32723, 32755].map((code) => ['grid', code, between(2e5, 8e5), between(4e6, 9.9e6)]),
      ['grid', 999999, 0, 0],
    ],
    (library, standIn) =>
      library.error
        ? Boolean(standIn.error)
        : library[2] === standIn[2] && Math.hypot(library[0] - standIn[0], library[1] - standIn[1]) < 1e-8,
  );

  const latin1 = times(224, (i) => 32 + i);
  await hold(
    'ICU: files in every encoding',
    each('decode', [...SAMPLES.flatMap(encodings), latin1, [], [0xe9], [65, 0]]),
  );

  const telling = [0x41, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc2, 0xe0, 0xe3, 0xed, 0xf0, 0xf4, 0xf5];
  const noise = times(2000, () => times(5, () => telling[Math.floor(between(0, telling.length))]));
  await hold('ICU: broken UTF-8', each('printable', noise));

  // Those of Unicode 13, so that it does not matter which side's tables are the newer.
  const blocks = [
    [0x20, 0x5f4],
    [0xe01, 0xe3a],
    [0x10a0, 0x11ff],
    [0x13a0, 0x13fd],
    [0x1e00, 0x24ff],
    [0x3000, 0x31e3],
    [0x3200, 0x33ff],
    [0xac00, 0xac40],
    [0xfb00, 0xfb4f],
    [0xfe00, 0xfe0f],
    [0xfeff, 0xffee],
    [0x1d400, 0x1d450],
  ];
  const letters = blocks.flatMap(([first, last]) => times(last - first + 1, (i) => String.fromCodePoint(first + i)));
  const words = [...letters, 'MONTRE\u0301AL', 'ΟΔΟΣ Α', 'Straße', 'ｽｽﾞｶ', 'so\u00adft\u200b', 'İstanbul Park'];
  await hold('ICU: folding', each('fold', words));
  await hold('ICU: accents', each('unaccent', words));

  const base = 'https://tiles.example.com./v1/planet.json?key=a';
  await hold('libcurl: addresses', [
    ...each('host', [
      base,
      'http://A.Example',
      'http://u:p@a.example:8080/x',
      'https://[::1]/',
      'http://127.1/',
      'http://',
      'no address',
      'http://a b/',
      'http://a.example:99999/',
      'https://%61.example/',
    ]),
    ...['tiles/1.pbf', '../x?y=1', '/root', '//b.example/z', 'http://c.example/d', '?key=b'].map((to) => [
      'resolve',
      base,
      to,
    ]),
    ...each('escape', ['', "a b&c=d/e?f#g+h~-._!*'()", '鈴鹿']),
    ...each('unescape', ['a%20b+c', '%E9%88%B4%e9%b9%bf', '100%', '%4', '%41', '%zz%-1', 'a%00b']),
  ]);

  await hold(
    'libcurl: dates',
    each('date', [
      'Sun, 06 Nov 1994 08:49:37 GMT',
      'Sunday, 06-Nov-94 08:49:37 GMT',
      'Sun Nov  6 08:49:37 1994',
      'Thu, 01 Jan 1970 00:00:00 GMT',
      'Tue, 19 Jan 2100 03:14:08 GMT',
      'Wed, 21 Oct 2026 07:28:00 +0900',
      'Wed, 21 Oct 2026 07:28:00 PST',
      '',
      '0',
      '-1',
      '120',
      'never',
    ]),
  );

  await hold(
    'std::from_chars: numbers',
    each('number', [
      '0',
      '-0.5',
      '+3',
      '1e3',
      '1E-3',
      '.5',
      '5.',
      '1e',
      '1,5',
      '0x10',
      'inf',
      'nan',
      '',
      '-',
      '++1',
      '1e999',
      '1e-999',
      '0e-999',
      '0.1000000000000000055511151231257827',
      '9007199254740993',
      ...times(200, () => `${between(-180, 180)}`),
    ]),
  );

  await hold('libpng: a picture with clear parts', [['png', join(scratch, 'picture.png')]]);

  // Pango puts each letter on a whole pixel and the browser does not, so small text differs the most.
  const texts = ['1:26.983', 'Circuit de Spa-Francorchamps', 'BRAKE', '国土地理院 鈴鹿サーキット'];
  const sentence = 'Brake in a straight line, and then turn in late for the long right-hander.';
  await hold(
    'Pango: the size and the ink of text',
    [0, 1, 2].flatMap((face) => [
      ...texts.flatMap((text) => [16, 40].map((size) => ['letter', text, face, size, 0, false, size === 40])),
      ['letter', sentence, face, 20, 200, false, false],
      ['letter', sentence, face, 20, 420, true, false],
      ['letter', 'W'.repeat(25), face, 20, 175, true, false],
    ]),
    (library, standIn, [, text, , size, widest]) => {
      /** @type {(a: number, b: number, share: number) => boolean} */
      const near = (a, b, share) => Math.abs(a - b) <= share * a + 1;
      // The system lends the letters that Roboto lacks, and may lend each side others.
      const own = /^[ -~]*$/.test(text);
      return (
        near(library.width, standIn.width, widest > 0 ? 0.15 : 0.06) &&
        (widest === 0 || standIn.width <= widest) &&
        (own ? library.height === standIn.height && library.middle === standIn.middle : standIn.height >= size) &&
        [0, 1, 2, 3].every((part) => near(library.ink[part], standIn.ink[part], own ? 0.15 : 0.35))
      );
    },
  );
});
