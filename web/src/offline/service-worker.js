/**
 * Keeps a whole copy of the site for offline use.
 *
 * The page and the lessons come from the host if it answers and has all the files that they need.
 * So a deployment shows at the next load, and one that is half uploaded does not. The page names
 * its assets by their hashes, so versions cannot mix. Older copies stay while another tab may
 * still need them.
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Several labs may share an origin, and with it the cache storage. */
const PREFIX = `patrec ${scope} `;
const CURRENT = PREFIX + SITE.version;
/** How long a poor connection may keep the page waiting before the copy is used. */
const PATIENCE_MS = 3000;

/** Whether a file's name holds a hash of its content. */
const isLasting = (/** @type {string} */ path) => /^assets\/|\.bin$/.test(path);

worker.addEventListener("install", (event) =>
  // If a file is missing or damaged this fails, and the previous version stays in charge.
  event.waitUntil(copyAll(Object.entries(SITE.files)).then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length) || "index.html";
  if (isLasting(path)) {
    event.respondWith(caches.match(scope + path).then((copy) => copy ?? fetch(request)));
  } else if (path in SITE.files) {
    event.respondWith(newest(request, path));
    if (request.mode === "navigate") event.waitUntil(dropOldCopies());
  }
});

/**
 * Put files in the copy. Fails unless every one arrives intact.
 * @param {[string, string][]} files each path with its integrity hash
 */
async function copyAll(files) {
  const cache = await caches.open(CURRENT);
  const copies = files.map(async ([path, integrity]) => {
    const url = scope + path;
    if (await cache.match(url)) return;
    const known = isLasting(path) ? await caches.match(url) : undefined;
    const response =
      known ??
      (await fetch(url, { integrity, cache: "force-cache" }).catch(() =>
        fetch(url, { integrity, cache: "reload" }),
      ));
    // A fresh Response, because a navigation may not be answered with one that was redirected.
    await cache.put(url, new Response(response.body, response));
  });
  await Promise.all(copies);
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function newest(request, path) {
  const copy = await caches.match(scope + path, { cacheName: CURRENT });
  if (!copy) return fetch(request);
  // Icons, thumbnails and the API reference can wait for the next copy.
  if (!/^index\.html$|\.json$/.test(path)) return copy;
  /** @type {Promise<undefined>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fromHost(request, path, copy.clone()), late]).catch(() => {});
  // Only the browser's own request can ask for a password, or be sent to a sign-in page.
  if (answer?.status === 401 && request.mode === "navigate") return fetch(request);
  return answer?.ok || answer?.type === "opaqueredirect" ? answer : copy;
}

/**
 * The host's answer. Fails if that is a part of an unfinished upload.
 * @param {Request} request
 * @param {string} path
 * @param {Response} copy
 */
async function fromHost(request, path, copy) {
  // Asking with the copy's own tag spares the download even if the browser's cache has lost it.
  const tag = copy.headers.get("ETag");
  const headers = new Headers(tag ? { "If-None-Match": tag } : {});
  // A navigation's redirect is left for the browser to follow, since it may lead to any origin.
  const { url, redirect } = request;
  const response = await fetch(url, { cache: "no-cache", headers, redirect });
  if (!response.ok) return response;
  const body = await response.blob();
  const [text, kept] = await Promise.all([body.text(), copy.text()]);
  if (text !== kept) {
    await copyAll(path === "index.html" ? await assetsOf(text, kept) : tablesOf(text, path));
  }
  return new Response(body, response);
}

/**
 * The files that a new page needs. Fails if the page is cut short, or their list is not there yet.
 * @param {string} page
 * @param {string} kept the page in the copy
 */
async function assetsOf(page, kept) {
  const named = page.includes("<title>patrec") && page.match(/assets\/main-[\w.]+/g);
  if (!named && !kept.startsWith(page)) {
    // Some other page, such as a sign-in form or a new address. Or the listing of an empty folder.
    const index = await fetch(`${scope}index.html`, { cache: "no-cache", redirect: "manual" });
    if (index.status === 404) throw new Error("The page is missing.");
    return [];
  }
  if (!named || !page.includes("</html>")) throw new Error("The page is cut short.");
  const script = await (await fetch(worker.location.href, { cache: "no-cache" })).text();
  /** @type {typeof SITE} */
  const { files } = JSON.parse(script.slice(script.indexOf("{"), script.indexOf(";\n")));
  if (!named.every((path) => path in files)) throw new Error("The list is another version's.");
  return Object.entries(files).filter(([path]) => path.startsWith("assets/"));
}

/**
 * The tables that a JSON file needs, if it is a lesson. Fails if the file is cut short.
 * @param {string} text
 * @param {string} path
 * @returns {[string, string][]}
 */
function tablesOf(text, path) {
  /** @type {{tables?: {digest: string}[]}} */
  const { tables = [] } = JSON.parse(text);
  return tables.map(({ digest }) => {
    const bytes = digest.replace(/../g, (hex) => String.fromCharCode(Number.parseInt(hex, 16)));
    return [path.replace(/[^/]*$/, `${digest}.bin`), `sha256-${btoa(bytes)}`];
  });
}

async function dropOldCopies() {
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || worker.registration.installing) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  // The copy before this one stays too: the one tab may be that version's, and not the new page.
  const old = names.filter((name) => name !== CURRENT).slice(0, -1);
  await Promise.all(old.map((name) => caches.delete(name)));
}
