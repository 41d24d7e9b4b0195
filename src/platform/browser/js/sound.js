// Sound for app/speaker.cpp. With no thread to render on, it is queued a little ahead, so that a busy frame is not heard.

const BLOCK_FRAMES = 1024;
const TOP_UP_EVERY_MS = 15;
const FIRST_LEAD_S = 0.07;
const LEAD_STEP_S = 0.02; // more after each gap, and slowly less again
const LEAD_EASING_S = 0.00002;
const LONGEST_LEAD_S = 0.25;

/**
 * @param {AudioContext} context
 * @param {(frames: number) => Float32Array} render
 */
function keepFed(context, render) {
  const rate = context.sampleRate;
  let leadS = FIRST_LEAD_S;
  let nextFrame = 0;
  setInterval(() => {
    if (context.state !== 'running') return;
    const now = context.currentTime;
    if (nextFrame < now * rate) {
      if (nextFrame > 0) leadS = Math.min(leadS + LEAD_STEP_S, LONGEST_LEAD_S);
      nextFrame = Math.ceil(now * rate) + BLOCK_FRAMES;
    }
    for (; nextFrame < (now + leadS) * rate; nextFrame += BLOCK_FRAMES) {
      const samples = render(BLOCK_FRAMES);
      const buffer = context.createBuffer(2, BLOCK_FRAMES, rate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let i = 0; i < BLOCK_FRAMES; ++i) channel[i] = samples[2 * i + side];
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(nextFrame / rate);
      leadS = Math.max(leadS - LEAD_EASING_S, FIRST_LEAD_S);
    }
  }, TOP_UP_EVERY_MS);
}

/**
 * A browser allows sound only once the player has pressed something.
 * @param {number} sampleRate
 * @param {(frames: number) => Float32Array} render gives interleaved stereo
 */
export function playSound(sampleRate, render) {
  /** @type {AudioContext | undefined} */
  let context;
  const wake = () => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    if (!context) keepFed((context = new AudioContext({ sampleRate })), render);
    if (context.state !== 'running') void context.resume();
  };
  for (const type of ['keydown', 'pointerdown', 'pointerup', 'touchend', 'gamepadconnected']) {
    addEventListener(type, wake, { capture: true, passive: true });
  }
  document.addEventListener('visibilitychange', () => void (document.hidden ? context?.suspend() : context?.resume()));
}
