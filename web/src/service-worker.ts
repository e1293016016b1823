// Serves the hosted page from a cache, so that it opens with no network. It never touches the stored games.

/** Both are put in by the build. A new page changes the version, and so makes the browser install this again. */
declare const VERSION: string;
declare const FILES: string[];

/** The few parts of a service worker's scope that are used. Its full types cannot stand beside the page's. */
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
const scope = self as unknown as {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

/** Other pages on the same host share its caches, and may be other copies of this one. */
const PREFIX = `wuzi ${scope.registration.scope} `;
const CACHE = PREFIX + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // An open tab has loaded all that it needs, so the new version need not wait for it.
  await scope.skipWaiting();
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = request.url.replace(/(\/)index\.html(?=$|[?#])/, "$1");
  return (await caches.match(address, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(activate()));
scope.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
