import assert from 'node:assert/strict';
import { test } from 'node:test';
import { steeringOf } from '../site/tilt.js';
import { frames, newPlayer, picture, report, reported, told } from './browser.mjs';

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
  return { ...player, touch };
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

test('tilt is the rise of the right edge, however the phone is held', () => {
  const near = (/** @type {number} */ got, /** @type {number} */ wanted) =>
    assert.ok(Math.abs(got - wanted) < 1e-9, `${got}`);
  near(steeringOf(0, -15, 0), 0.5); // flat, with the right edge raised
  near(steeringOf(90, 0, 0), 0); // upright and level
  near(steeringOf(15, -70, 90), -0.5); // on its left side, with the device's top raised
  near(steeringOf(15, 70, 270), 0.5);
  near(steeringOf(-80, -70, 90), 1);
});
