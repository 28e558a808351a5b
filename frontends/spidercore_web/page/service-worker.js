/** Keeps one whole version of a static site, so that it plays offline. Games are stored elsewhere. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites can share a host, and with it the caches.
const PREFIX = `spidercore ${worker.registration.scope} `;
// `spider site` fills this in.
const VERSION = "__VERSION__";

async function keepEveryFile() {
  const index = await fetch("site.json", { cache: "no-cache" });
  const { spidercore, files } = await index.clone().json();
  if (spidercore !== VERSION) throw new Error("The site is being replaced.");
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(Object.keys(files).map((name) => new Request(name, { cache: "no-cache" })));
  await cache.put("site.json", index);
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const address = request.url.replace(/[?#].*/, "");
  const cache = await caches.open(PREFIX + VERSION);
  return (await cache.match(address === worker.registration.scope ? "index.html" : address)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
