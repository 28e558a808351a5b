/** Playing offline, and moving to a new version of the site. */

let isUntouched = true;
for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => (isUntouched = false), { once: true, capture: true });

/**
 * Have the browser keep the site. A new version takes over at once if the player has not yet touched the page,
 * and otherwise at the next visit, so that a game is never interrupted.
 */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  // Browsers offer this only over HTTPS or on the same computer, and a private window may refuse.
  const registration = await workers?.register("service-worker.js").catch(() => null);
  if (!registration || !workers.controller) return;
  const takeOver = () => {
    if (!isUntouched || !registration.waiting) return;
    workers.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  };
  const watch = () => registration.installing?.addEventListener("statechange", takeOver);
  registration.onupdatefound = watch;
  watch();
  takeOver();
  if (navigator.onLine) registration.update().catch(() => {});
}
