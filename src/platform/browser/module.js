// Joins the scripts of js/ to Emscripten's module. They stand above this in ortholap.js.
/* global Module, FS, ENV, startTransfer, dropTransfer, parseUrl, parseHttpDate, toUtf8, folded, withoutAccents,
   layOutText, paintText, loadFonts, playSound, driveFrames, followCanvasSize */

Module.scripts = {
  startTransfer,
  dropTransfer,
  parseUrl,
  parseHttpDate,
  toUtf8,
  folded,
  withoutAccents,
  layOutText,
  paintText,
  followCanvasSize,
};
Module.preRun = [() => (ENV.HOME = '/home/player')].concat(Module.preRun ?? []);
Module.loadFonts = () => loadFonts((file) => FS.readFile(`/game/fonts/${file}`));

// Resolves to an exit status. After one that is not 0, whose message went to printErr, it may be called again.
Module.start = async (words) => {
  await Module.loadFonts();
  const status = Module.launch(words);
  if (status !== 0) return status;
  driveFrames(Module.playFrame, Module.runJobs);
  playSound(Module.sampleRateHz, Module.renderSound);
  return 0;
};
