// The frame loop's drive, for app/launch.cpp.

const JOB_SLICE_S = 0.004;
const SAVING_S = 0.05;

/**
 * Jobs that a frame leaves go on between frames, in slices that keep the page answering.
 * @param {() => boolean} playFrame false once the game is over
 * @param {(budgetS: number) => boolean} runJobs true if more are ready
 */
export function driveFrames(playFrame, runJobs) {
  const slices = new MessageChannel(); // a timer would wait 4 ms between them
  let playing = true;
  let working = false;
  slices.port1.onmessage = function jobSlice() {
    working = playing && runJobs(JOB_SLICE_S);
    if (working) slices.port2.postMessage(null);
  };
  requestAnimationFrame(function gameFrame() {
    playing &&= playFrame();
    if (!playing) return;
    requestAnimationFrame(gameFrame);
    if (!working) slices.port2.postMessage(null);
    working = true;
  });
  // A hidden page gets no more frames, and may never come back: one last frame pauses the game, and it saves.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden || !playing) return;
    dispatchEvent(new FocusEvent('blur'));
    playing = playFrame();
    runJobs(SAVING_S);
  });
}

/**
 * SDL measures the canvas only when the window is resized.
 * @param {HTMLCanvasElement} canvas
 */
export function followCanvasSize(canvas) {
  const tellSdl = () => dispatchEvent(new UIEvent('resize'));
  const watchPixelRatio = () => {
    tellSdl();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', watchPixelRatio, { once: true });
  };
  watchPixelRatio();
  new ResizeObserver(tellSdl).observe(canvas);
}
