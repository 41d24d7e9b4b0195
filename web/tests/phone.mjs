import assert from 'node:assert/strict';
import { test } from 'node:test';
import { steeringOf } from '../site/tilt.js';
import { choose, frames, newPlayer, picture, report, reported, told } from './browser.mjs';

/** @import { TestContext } from 'node:test' */

/**
 * @param {TestContext} t
 * @param {{width: number, height: number}} viewport
 */
async function newPhone(t, viewport) {
  const player = await newPlayer(t, { viewport, hasTouch: true, isMobile: true });
  const devtools = await player.context.newCDPSession(player.page);
  /** @param {{x: number, y: number}[]} touchPoints all that are down */
  const touch = (...touchPoints) =>
    devtools.send('Input.dispatchTouchEvent', {
      type: touchPoints.length > 0 ? 'touchStart' : 'touchEnd',
      touchPoints,
    });
  /** @param {[number, number, number, number][]} fingers each from x and y to x and y */
  const slide = async (...fingers) => {
    await touch(...fingers.map(([x, y]) => ({ x, y })));
    const touchPoints = fingers.map(([, , x, y]) => ({ x, y }));
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints });
    await frames(player.page);
    await touch();
    await frames(player.page);
  };
  return { ...player, touch, slide };
}

test('two thumbs drive an upright phone', async (t) => {
  const { page, url, touch } = await newPhone(t, { width: 360, height: 640 });
  await page.goto(`${url}?at=10,20&heading=180`);
  await told(page, 'screen', 'Controls');
  await picture(page, 'phone-controls');
  await page.touchscreen.tap(180, 445);
  await told(page, 'screen', 'Driving');
  await touch({ x: 310, y: 580 }, { x: 45, y: 580 });
  await reported(page, 'report.car.speed_kmh > 10 && report.car.heading_deg < 170');
  await picture(page, 'phone-driving');
  await touch();
  await page.touchscreen.tap(29, 163);
  await told(page, 'screen', 'Paused');
  await picture(page, 'phone-paused');
});

test('a phone on its side starts a lap by taps, and steers by tilting', async (t) => {
  const { page, url, touch } = await newPhone(t, { width: 844, height: 390 });
  await page.goto(url);
  await told(page, 'row', 'Time trial');
  await picture(page, 'phone-wide-home');
  await page.touchscreen.tap(200, 76);
  await told(page, 'screen', 'Controls');
  await page.evaluate(
    `setInterval(() => dispatchEvent(Object.assign(new Event('deviceorientation'), window.held)), 50)`,
  );
  await page.evaluate('window.held = { beta: 0, gamma: 0 }');
  await page.touchscreen.tap(422, 270);
  await told(page, 'screen', 'Driving');
  await frames(page);
  await picture(page, 'phone-wide-driving');

  await page.goto(`${url}?at=10,20&heading=180`);
  await told(page, 'screen', 'Driving');
  const rightEdgeDown = 'screen.orientation.angle === 90 ? { beta: 25, gamma: -60 } : { beta: 0, gamma: 25 }';
  await page.evaluate(
    `setInterval(() => dispatchEvent(Object.assign(new Event('deviceorientation'), ${rightEdgeDown})), 50)`,
  );
  await touch({ x: 790, y: 330 });
  await reported(page, 'Math.abs(report.car.heading_deg - 180) > 10');
  assert.ok((await report(page)).car.heading_deg > 180);
});

test("a finger scrolls, types on the phone's keyboard, and pinches a map", async (t) => {
  const { page, url, slide } = await newPhone(t, { width: 360, height: 640 });
  const tap = async (/** @type {number} */ x, /** @type {number} */ y) => {
    await page.touchscreen.tap(x, y);
    await frames(page);
  };
  await page.goto(url);
  await told(page, 'row', 'Time trial');
  await tap(60, 166);
  await told(page, 'screen', 'Courses');
  assert.equal(await page.locator('#field:focus').count(), 0, 'the keyboard would cover the list');
  await slide([100, 560, 100, 160]);
  assert.equal(await page.textContent('#screen'), 'Courses', 'a drag chooses nothing');
  await tap(100, 76);
  await page.locator('#field:focus').waitFor();
  await page.keyboard.insertText('monacoo');
  await page.evaluate('document.execCommand("delete")');
  await told(page, 'row', 'Monaco');
  await picture(page, 'phone-typing');
  await tap(100, 130);
  await told(page, 'row', 'Course: Monaco');

  await choose(page, 'Learn', 'Guide and practice');
  await told(page, 'screen', 'Guide');
  await tap(180, 20);
  const map = () => page.screenshot({ clip: { x: 10, y: 70, width: 340, height: 230 } });
  const whole = await map();
  await slide([160, 180, 100, 180], [200, 180, 260, 180]);
  const pinched = await map();
  await picture(page, 'phone-pinched');
  await slide([100, 150, 180, 200]);
  assert.ok(!pinched.equals(whole) && !pinched.equals(await map()));
  await slide([40, 180, 170, 180], [320, 180, 190, 180]);
  assert.ok(whole.equals(await map()), 'pinching in shows the whole map again');
});

test('tilt is the rise of the right edge, however the phone is held', () => {
  const near = (/** @type {number} */ got, /** @type {number} */ wanted) =>
    assert.ok(Math.abs(got - wanted) < 1e-9, `${got}`);
  near(steeringOf(0, -15, 0), 0.5); // flat, with the right edge raised
  near(steeringOf(90, 0, 0), 0); // upright and level
  near(steeringOf(15, -70, 90), -0.5); // on its left side, with the device's top raised
  near(steeringOf(15, 70, 270), 0.5);
  near(steeringOf(-80, -70, 90), 1);
});
