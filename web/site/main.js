// Loads the game, and joins it to the page.
import { readConfig } from './config.js';
import * as elements from './elements.js';
import { copyText, download, pickFile, takeDroppedFiles } from './files.js';
import { shareKeysWithBrowser } from './keyboard.js';
import { loadGame } from './loading.js';
import { keepForOffline } from './offline.js';
import { followFullScreen, pixelRatio } from './screen.js';
import { openStorage } from './storage.js';
import { followTilt } from './tilt.js';
import { followTyping } from './typing.js';

/** @import { FromGame, Send, State } from './messages.js' */
/** @import { Game } from './ortholap.js' */

/** @type {Game} */
let game;
/** @type {((state: State) => void)[]} */
const followers = [speak];
let lastComplaint = '';
let title = document.title;

/** @type {Send} */
const send = (message) => game.send(JSON.stringify(message));

/** @param {string} text */
const notify = (text) => send({ kind: 'notice', text });

/** @param {string} message */
function stop(message) {
  elements.status.textContent = message;
  elements.progress.hidden = true;
  elements.reload.hidden = elements.cover.hidden = false;
}

/** @param {State} state */
function speak(state) {
  for (const part of /** @type {const} */ (['screen', 'row', 'notice'])) {
    if (elements.spoken[part].textContent !== state[part]) elements.spoken[part].textContent = state[part];
  }
}

/** @param {FromGame} message */
function hear(message) {
  switch (message.kind) {
    case 'state':
      elements.cover.hidden = true;
      document.title = title; // SDL sets its own as it opens the window
      return followers.forEach((follow) => follow(message));
    case 'address':
      document.title = title = message.title ? `${message.title} · Ortholap` : 'Ortholap';
      if (message.query !== null) history.replaceState(null, '', message.query || location.pathname);
      return;
    case 'copy':
      return copyText(message.text);
    case 'download':
      return download(game.FS, message.path);
    case 'pick':
      return pickFile(send);
    case 'licences':
      return open('licences.txt');
  }
}

/**
 * A bad link leads to the menu, and a bad source to painted ground. Returns what went wrong.
 * @param {string[]} flags
 */
async function start(flags) {
  const query = location.search ? [location.search] : [];
  let problem = '';
  for (const words of [[...query, ...flags], flags, ['--tiles', 'paint']]) {
    if ((await game.start(words)) === 0) return problem;
    problem ||= lastComplaint;
    history.replaceState(null, '', location.pathname);
  }
  throw new Error(problem);
}

async function play() {
  if (!document.createElement('canvas').getContext('webgl2')) {
    return stop(
      'Ortholap needs WebGL 2, which this browser lacks or has turned off. Turn on graphics acceleration in its ' +
        'settings, or use a current Chrome, Edge, Firefox or Safari.',
    );
  }
  const loading = loadGame((share) => (elements.progress.value = share), {
    canvas: elements.canvas,
    pixelRatio,
    printErr(line) {
      console.warn(line);
      lastComplaint = line.replace(/^ortholap: /, '');
    },
    onMessage: (json) => hear(JSON.parse(json)),
    onEnd: (_status, cause) => stop(`The game has stopped. ${cause}`),
    onAbort: (cause) => stop(`The game has stopped. ${cause}`),
  });
  const [loaded, storage, config] = await Promise.all([loading, openStorage(), readConfig()]);
  game = loaded;
  storage.mirror(game.FS, notify);
  shareKeysWithBrowser();
  takeDroppedFiles(game.FS, send);
  followers.push(followTyping(send), followFullScreen(send), followTilt(send));
  send({ kind: 'site', text: new URL('.', location.href).href });
  send({ kind: 'touch', on: matchMedia('(pointer: coarse)').matches });

  const problems = [config.problem, await start(config.flags), storage.problem].filter(Boolean);
  if (problems.length > 0) notify(problems.join('. '));
  Object.assign(window, { ortholap: { report: () => JSON.parse(game.report()) } });
  await keepForOffline(notify);
}

elements.reload.addEventListener('click', () => location.reload());
addEventListener('error', ({ error }) => {
  if (error instanceof WebAssembly.RuntimeError) stop(`The game has stopped. ${error.message}`);
});
play().catch((error) => stop(`Ortholap could not be loaded. ${error.message}`));
