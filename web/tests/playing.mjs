import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { CHECKOUT, choose, downloaded, drop, newPlayer, picture, report, reported, scratch, told } from './browser.mjs';
import { ringGeoJson, ringLog } from './made_files.mjs';

test('a lap by keys, on a dropped course, is kept and verifies on the desktop', async (t) => {
  const { page, url } = await newPlayer(t);
  await page.goto(url);
  await told(page, 'row', 'Time trial');
  await drop(page, 'ring.geojson', ringGeoJson());
  await told(page, 'screen', 'A course');
  await choose(page, 'Keep the course');
  await told(page, 'notice', 'Ring is now among your courses');
  await choose(page, 'Time trial');
  await told(page, 'screen', 'Controls');
  assert.match(page.url(), /\/games\/ortholap\/\?course=ring/);
  assert.equal(await page.title(), 'Ring · Ortholap');

  // With steering help, a key that is held towards the bend follows it.
  for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.down(key);
  await reported(page, 'report.laps.some((lap) => lap.valid)');
  await page.keyboard.press('Escape');
  await told(page, 'screen', 'Paused');
  for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.up(key);
  const { laps } = await report(page);
  const replay = await downloaded(page, 'Save the replay');
  const verdict = execFileSync(join(CHECKOUT, 'build/bin/ortholap-lap'), ['verify', replay, '--json'], {
    env: { HOME: scratch },
  });
  assert.deepEqual(JSON.parse(verdict.toString()).laps, laps);

  const bestS = Math.min(
    ...laps.filter((/** @type {any} */ lap) => lap.valid).map((/** @type {any} */ lap) => lap.time_s),
  );
  await t.test('a reload finds the record', async () => {
    await page.reload();
    await told(page, 'screen', 'Driving');
    assert.equal((await report(page)).ghost.time_s, bestS);
    await picture(page, 'record');
  });

  await t.test('an export carries it to another browser', async (inner) => {
    await page.keyboard.press('Escape');
    await told(page, 'screen', 'Paused');
    await choose(page, 'Main menu');
    assert.equal(page.url(), url);
    await choose(page, 'Library', 'Export and import');
    const file = await downloaded(page, 'Export');
    await page.close();

    const other = await newPlayer(inner);
    await other.page.goto(other.url);
    await told(other.page, 'row', 'Time trial');
    await choose(other.page, 'Library', 'Export and import');
    const [picker] = await Promise.all([other.page.waitForEvent('filechooser'), choose(other.page, 'Import')]);
    await picker.setFiles(file);
    await told(other.page, 'row', 'Import all');
    await choose(other.page, 'Import all');
    await told(other.page, 'notice', 'The import is done');
    await choose(other.page, 'Time trial');
    await told(other.page, 'screen', 'Driving');
    assert.equal((await report(other.page)).ghost.time_s, bestS);

    await drop(other.page, 'lap.olr', readFileSync(replay));
    await told(other.page, 'screen', 'A replay');
    await choose(other.page, 'Watch');
    await told(other.page, 'row', 'Replay 1x');
  });
});

test('a bad link leads to the menu, where a dropped log shows its laps', async (t) => {
  const { page, url } = await newPlayer(t, { viewport: { width: 1280, height: 720 } });
  await page.goto(`${url}?course=<b>suzka`);
  await told(page, 'notice', /no course "<b>suzka".*suzuka/);
  assert.equal(page.url(), url);
  await picture(page, 'home');
  await drop(page, 'noise.csv', 'not,a\nlog,at all');
  await told(page, 'notice', 'noise.csv');
  await drop(page, '鈴鹿.csv', ringLog());
  await told(page, 'row', /[34] whole laps.*28\d m.*鈴鹿\.csv/);
  await picture(page, 'log');
});
