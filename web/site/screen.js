/** @import { Send, State } from './messages.js' */

// A phone's third pixel to the point is not seen, and would more than double the work of a frame.
const FINEST_PIXEL_RATIO = 2;

export const pixelRatio = () => Math.min(devicePixelRatio, FINEST_PIXEL_RATIO);

/**
 * Keeps the game's setting and the browser's full screen the same, whichever of them changes.
 * @param {Send} send
 * @returns {(state: State) => void}
 */
export function followFullScreen(send) {
  let wanted = false;
  const tellGame = () => send({ kind: 'full_screen', on: Boolean(document.fullscreenElement) });
  document.addEventListener('fullscreenchange', tellGame);
  return async (state) => {
    if (state.full_screen === wanted) return;
    wanted = state.full_screen;
    if (wanted === Boolean(document.fullscreenElement)) return;
    try {
      await (wanted ? document.documentElement.requestFullscreen({ navigationUI: 'hide' }) : document.exitFullscreen());
    } catch {
      tellGame();
      send({ kind: 'notice', text: 'The browser refused full screen. On an iPhone, add the page to the Home Screen' });
    }
  };
}
