/**
 * Has worker.js keep the site. Call it once the page has loaded all that it needs: only then may a newer release take
 * over, so that no page is made of two.
 * @param {(text: string) => void} notify
 */
export async function keepForOffline(notify) {
  /** @type {ServiceWorkerRegistration} */
  let registration;
  try {
    registration = await navigator.serviceWorker.register('worker.js', { updateViaCache: 'none' });
  } catch (error) {
    return console.info(`Ortholap will not run offline here: ${error}`);
  }
  if (!navigator.serviceWorker.controller) return;

  navigator.serviceWorker.addEventListener('controllerchange', () => {
    notify('A new version of Ortholap is ready. Reload the page when you like');
  });
  const letTakeOver = () => registration.waiting?.postMessage('take over');
  const followInstall = () => registration.installing?.addEventListener('statechange', letTakeOver);
  registration.addEventListener('updatefound', followInstall);
  followInstall();
  letTakeOver();
}
