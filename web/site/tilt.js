/** @import { Send, State } from './messages.js' */

const FULL_LOCK_DEG = 30;
const SENSOR_PATIENCE_MS = 3000;
const RAD_PER_DEG = Math.PI / 180;

/**
 * How far the screen's right edge has risen, which is the same whether the phone is held upright or nearly flat.
 * @param {number} betaDeg
 * @param {number} gammaDeg
 * @param {number} screenDeg how far the picture is turned on the device
 * @returns {number} from -1 to 1, positive to the left
 */
export function steeringOf(betaDeg, gammaDeg, screenDeg) {
  const [beta, gamma, turn] = [betaDeg * RAD_PER_DEG, gammaDeg * RAD_PER_DEG, screenDeg * RAD_PER_DEG];
  const up = { x: -Math.cos(beta) * Math.sin(gamma), y: Math.sin(beta) };
  const clamped = (/** @type {number} */ value) => Math.max(-1, Math.min(1, value));
  const rise = Math.asin(clamped(up.x * Math.cos(turn) - up.y * Math.sin(turn)));
  return clamped(rise / RAD_PER_DEG / FULL_LOCK_DEG);
}

// An iPhone asks the player first, and only in answer to a tap.
async function askForSensor() {
  const sensor = /** @type {{requestPermission?: () => Promise<string>} | undefined} */ (window.DeviceOrientationEvent);
  try {
    await sensor?.requestPermission?.();
  } catch {
    await new Promise((resolve) => addEventListener('touchend', resolve, { once: true, capture: true }));
    await sensor?.requestPermission?.().catch(() => {});
  }
}

/**
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function followTilt(send) {
  let on = false;
  let heard = false;
  /** @param {DeviceOrientationEvent} event */
  const steer = ({ beta, gamma }) => {
    if (beta === null || gamma === null) return;
    heard = true;
    send({ kind: 'tilt', level: steeringOf(beta, gamma, screen.orientation.angle) });
  };
  // Tilting takes the place of the steering buttons, so without a sensor there would be no way to steer.
  const giveUpIfSilent = () => {
    if (!on || heard || document.hidden) return;
    send({ kind: 'tilt_steering', on: false });
    send({ kind: 'notice', text: 'This browser does not tell how the device is tilted, so tilt steering is off' });
  };
  return async (state) => {
    if (state.tilt_steering === on) return;
    on = state.tilt_steering;
    if (!on) return removeEventListener('deviceorientation', steer);
    addEventListener('deviceorientation', steer);
    await askForSensor();
    setTimeout(giveUpIfSilent, SENSOR_PATIENCE_MS);
  };
}
