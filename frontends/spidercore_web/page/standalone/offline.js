/** Playing offline, and moving to a new version of the site. */

import { SITE } from "./download.js";

let isUntouched = true;
for (const kind of ["pointerdown", "keydown"])
  addEventListener(kind, () => (isUntouched = false), { once: true, capture: true });

/**
 * Have the browser keep the site. A new version takes over at once if the player has not yet touched the page,
 * and otherwise at the next visit, so that a game is never interrupted.
 * @param {Promise<unknown>} playing A first visit waits for this. A later one does not, as it may never come.
 */
export async function keepOffline(playing) {
  const workers = navigator.serviceWorker;
  if (!workers?.controller) await playing;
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

/** Load the page again from the host, if that can be reached, and not from any copy that the browser has kept. */
export async function fetchAfresh() {
  try {
    const { files } = await (await fetch("site.json", { cache: "no-store" })).json();
    const registration = await navigator.serviceWorker?.getRegistration();
    if (registration?.scope === SITE.href) await registration.unregister();
    const kept = (await globalThis.caches?.keys()) ?? [];
    await Promise.all(kept.filter((name) => name.startsWith(`spidercore ${SITE} `)).map((name) => caches.delete(name)));
    const small = Object.keys(files).filter((name) => /\.(js|css)$/.test(name));
    await Promise.all(small.map(async (name) => (await fetch(name, { cache: "reload" })).blob()));
  } finally {
    location.reload();
  }
}
