/** Keeps one whole version of a static site, so that it plays offline. Games are stored elsewhere. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Several sites can share a host, and with it the caches.
const PREFIX = `spidercore ${worker.registration.scope} `;
// `spider site` fills this in.
const VERSION = "__VERSION__";

async function keepEveryFile() {
  const index = await fetch("site.json", { cache: "no-cache" });
  const { spidercore, files } = await index.json();
  if (spidercore !== VERSION) throw new Error("The site is being replaced.");
  const cache = await caches.open(PREFIX + VERSION);
  await Promise.all(Object.keys(files).map(async (name) => cache.put(name, await whole(name, files[name]))));
  await cache.put("site.json", await whole("site.json"));
}

/**
 * A copy that says nothing of how it came. A browser refuses a page from a response that was redirected, and many
 * hosts redirect `index.html`.
 * @param {string} name
 * @param {number} [size]
 */
async function whole(name, size) {
  const response = await fetch(name, { cache: "no-cache" });
  const content = await response.blob();
  // A host may add to a page or tidy a script, but leaves an archive as it is.
  const isCut = /\.(wasm|zip)$/.test(name) && content.size !== size;
  if (!response.ok || isCut) throw new Error(`${name} has not come whole.`);
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * A host's own page is not ours to keep, so it may have newer scripts than we do. Its workers say which they have.
 * @param {FetchEvent} event
 */
async function isForAnotherVersion({ request, clientId }) {
  // In Firefox, `clients.get` waits for a worker to start, which cannot happen until we have given it its scripts.
  const client = (await worker.clients.matchAll({ type: "worker" })).find((each) => each.id === clientId);
  const addresses = [request.url, client?.url ?? request.url];
  const versions = addresses.map((each) => /-worker\.js\?version=(\w+)/.exec(each)?.[1]);
  return versions.some((version) => version && version !== VERSION);
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  if (await isForAnotherVersion(event)) return fetch(request.url, { cache: "no-cache" });
  const address = request.url.replace(/[?#].*/, "");
  const cache = await caches.open(PREFIX + VERSION);
  return (await cache.match(address === worker.registration.scope ? "index.html" : address)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepEveryFile()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => {
  // The page says "no-store" when it must have what the host has now.
  if (event.request.method === "GET" && event.request.cache !== "no-store") event.respondWith(answer(event));
});
