// Keeps the site's files, so that it opens with no network. The page keeps the word graph and Python itself.

declare const self: ServiceWorkerGlobalScope;
declare const SITE_VERSION: string;
declare const SITE_FILES: string[];

// Several copies of the site may share a host, each in its own folder.
const prefix = `hanoi-site ${self.registration.scope} `;
const cacheName = prefix + SITE_VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  // Every other name changes with its contents, so the copy that the page has just fetched will do.
  const requests = SITE_FILES.map(
    (file) => new Request(file, { cache: file === "./" ? "reload" : "force-cache" }),
  );
  await cache.addAll(requests);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  // A tab that is still open on the version before may yet ask for its editor.
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const path = address.origin + address.pathname.replace(/index\.html$/, "");
  const isThePage = request.mode === "navigate" && path === self.registration.scope;
  const kept = isThePage ? await caches.match("./", { cacheName }) : await caches.match(request);
  return kept ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
