/**
 * The service worker. It keeps copies of a few pages that are the same for everyone, and shows
 * one when the server does not answer. It never stores any other answer, so it has none to leak.
 */

/** The DOM's types have no worker in them. */
const worker = /** @type {any} */ (self);
/** freecell_site/offline.py writes it. @type {{name: string, pages: Record<string, string>, scripts: string[]}} */
const { name: cacheName, pages, scripts } = worker.COPY;

/** A page that was opened before an upgrade may still ask for a script of its own release. */
const COPIES_KEPT = 3;
/** On a weak signal a request can hang for minutes. */
const PATIENCE_MS = 5000;
const FILES = /^\/(static\/|catalogues\/|logo\.png)/;
const LINKED_FILE = /(?:src|href)="(\/(?:static\/|catalogues\/|logo\.png)[^"#]*)/g;
/** Downloads, and visits whose cookies a worker could upset. */
const LEFT_ALONE = /^\/(admin|api|accounts\/(oidc|data))\/|\.\w+$/;
/** @type {[RegExp, string][]} */
const STAND_INS = [
  [/^\/play(\/\d+)?\/?$/, "table"],
  [/^\/learn\/?$/, "lessons"],
  [/^\/how-to-play\/?$/, "guide"],
  [/^\/$/, "unreachable"],
];

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(keepCopies()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  /** @type {Request} */
  const request = event.request;
  const { origin, pathname } = new URL(request.url);
  if (origin !== location.origin) return;
  if (request.mode === "navigate") {
    const isAPage = request.method === "GET" || pathname === "/language/";
    if (isAPage && !LEFT_ALONE.test(pathname)) event.respondWith(page(request, pathname));
  } else if (FILES.test(pathname)) {
    event.respondWith(kept(request).then((copy) => copy ?? fetch(request)));
  }
});

/** All or nothing: if this fails, the last release's worker stays, and the next visit tries again. */
async function keepCopies() {
  const files = new Set(scripts);
  /** @type {[string, Response][]} */
  const copies = [];
  for (const address of Object.values(pages)) {
    const copy = await fetch(address);
    if (!copy.ok) throw new Error(`${address} answered ${copy.status}`);
    for (const [, file] of (await copy.clone().text()).matchAll(LINKED_FILE)) files.add(file);
    copies.push([address, copy]);
  }
  const cache = await caches.open(cacheName);
  await cache.addAll([...files]);
  await Promise.all(copies.map(([address, copy]) => cache.put(address, copy)));
  await worker.skipWaiting();
}

async function takeOver() {
  const earlier = (await caches.keys()).filter((other) => other !== cacheName);
  await Promise.all(earlier.slice(0, 1 - COPIES_KEPT).map((other) => caches.delete(other)));
  await worker.clients.claim();
}

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { ignoreVary: true });

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const standIn = STAND_INS.find(([pattern]) => pattern.test(path))?.[1];
  const asked = fetch(request);
  const late = new Promise((resolve) => standIn && setTimeout(resolve, PATIENCE_MS));
  /** @type {Response | undefined} */
  const answer = await Promise.race([asked, late]).catch(() => {});
  // A proxy answers in this way for a server that is away.
  if (answer && ![502, 503, 504].includes(answer.status)) return answer;
  const isAGame = /^\/games\/\w+\/$/.test(path);
  return (await kept(pages[standIn ?? (isAGame ? "table" : "unreachable")])) ?? asked;
}
