// Keeps one whole version of the site for use offline. A version is taken only once every file has arrived and
// matches its hash. Pages that are open go on with their own version, since each names its scripts by content.

/** Each file's hash, by its path. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

type ExtendableEvent = Event & { waitUntil(work: Promise<unknown>): void };
type FetchEvent = Event & { request: Request; respondWith(response: Promise<Response>): void };
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: ExtendableEvent) => void): void;
  addEventListener(type: "fetch", listener: (event: FetchEvent) => void): void;
};

const root = self.registration.scope;
const prefix = `scanlab ${root} `;
const cacheName = prefix + VERSION;

async function download([path, integrity]: [string, string]): Promise<[string, Response]> {
  const namedByContent = path.startsWith("app/");
  const kept = namedByContent && (await caches.match(root + path));
  const response = kept || (await fetch(root + path, { integrity, cache: namedByContent ? "default" : "no-cache" }));
  // A copy, since a response that was redirected can't answer a navigation.
  const type = response.headers.get("Content-Type") ?? "";
  return [root + path, new Response(await response.blob(), { headers: { "Content-Type": type } })];
}

async function install() {
  const files = await Promise.all(Object.entries(FILES).map(download));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request, path: string): Promise<Response> {
  return (await caches.match(root + path, path.startsWith("app/") ? {} : { cacheName })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url
    .slice(root.length)
    .replace(/[?#].*/, "")
    .replace(/(^|\/)$/, "$1index.html");
  if (
    request.method === "GET" &&
    request.url.startsWith(root) &&
    (Object.hasOwn(FILES, path) || path.startsWith("app/"))
  ) {
    event.respondWith(answer(request, path));
  }
});

export {};
