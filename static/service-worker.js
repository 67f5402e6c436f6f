// Serves what js/lecture/saving.js has saved. The builder publishes this at the site's root.

/** The site's own top-level names, filled in by the builder: other sites may lie below it. */
const OWN = /** @type {string[]} */ ([]);
/** Also from the builder: folders, the deepest first, each with the front page in its language. */
const FRONT_PAGES = /** @type {[string, string][]} */ ([]);
const PATIENCE_MS = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = new URL(worker.registration.scope);
const cacheName = `pizarra:${root.pathname}`;
/**
 * Pages that came from the saved copy, and so must get its images too; and their workers.
 * @type {Map<string, Copy>}
 */
const savedPages = new Map();

/**
 * @typedef {object} Copy
 * @property {Response} response
 * @property {string | null} digest if it was checked; the first release saved whatever it was sent
 */

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const [top] = url.slice(root.href.length).split("/");
  const isOurs = url.startsWith(root.href) && OWN.includes(decodeURIComponent(top));
  const isAsset = top === "assets";
  const isNavigation = request.mode === "navigate";
  const wantsFresh = isNavigation
    ? new URL(request.url).searchParams.has("pizarra-online")
    : !isAsset && !request.destination && ["no-cache", "reload"].includes(request.cache);
  if (request.method !== "GET" || wantsFresh) return;
  const isWindow = request.destination === "document";
  if (!isOurs) {
    if (isWindow) event.respondWith(fetch(request).catch(() => detour(request, url)));
    return;
  }
  const isPage = isNavigation && !isAsset && isHtml(url);
  const answer = isPage ? page(event, url) : file(event, url, isAsset);
  const orDetour = (/** @type {Response} */ response) =>
    response.status < 500 ? response : detour(request, url, response);
  event.respondWith(isWindow ? answer.then(orDetour, () => detour(request, url)) : answer);
});

/**
 * For what neither the host nor the saved copy can give: the front page, which tells what is saved.
 * @param {Request} request
 * @param {string} url
 * @param {Response} failure to show if not even that is saved
 */
async function detour(request, url, failure = Response.error()) {
  const { search } = new URL(request.url);
  // A host adds the slash that a folder's address lacks.
  if (await find(`${url}/index.html`)) return Response.redirect(`${url}/${search}`);
  const isIn = (/** @type {string} */ folder) => `${url}/`.startsWith(root + folder);
  const front = root + (FRONT_PAGES.find(([folder]) => isIn(folder))?.[1] ?? "index.html");
  if (!(await find(front))?.digest) return failure;
  const unsaved = request.url.replace(/#.*/, "").slice(root.href.length);
  return Response.redirect(`${front}?${new URLSearchParams({ unsaved })}`);
}

/**
 * The saved page, unless the host has another version of it.
 * @param {FetchEvent} event
 * @param {string} url
 */
async function page({ request, resultingClientId }, url) {
  const copy = await find(url);
  const isLecture = async (/** @type {Response} */ response) =>
    /assets\/[0-9a-f]{12}\//.test(await response.clone().text());
  if (!copy || !(copy.digest || (await isLecture(copy.response)))) {
    return fetch(request, { cache: "no-cache" });
  }
  const newer = await inTime(otherVersion(request, url, copy.digest));
  if (newer) return newer.redirected ? Response.redirect(newer.url) : newer;
  if (resultingClientId) savedPages.set(resultingClientId, copy);
  return copy.response;
}

/**
 * The host's answer, if it is this very page, whole, and not the version that is saved.
 * builder/site/offline.py writes a page's seal at both its ends.
 * @param {Request} request
 * @param {string} url
 * @param {string | null} savedSeal
 */
async function otherVersion(request, url, savedSeal) {
  const rest = new AbortController();
  const { signal } = rest;
  const response = await fetch(request, { cache: "no-cache", redirect: "follow", signal });
  const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
  if (!response.ok || !reader) return;
  let html = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    html += part.value;
    if (savedSeal && html.includes(savedSeal)) return void rest.abort();
  }
  const seals = [...html.matchAll(/pizarra:page:([\w%./~-]+):/g)];
  const own = seals.filter(([, path]) => new URL(path, root).href === url);
  if (own.length >= 2) return response;
}

/**
 * @param {FetchEvent} event
 * @param {string} url
 * @param {boolean} isAsset its address holds a hash, so a checked copy is never out of date
 */
async function file({ request, clientId, resultingClientId }, url, isAsset) {
  const savedPage = savedPages.get(clientId);
  if (savedPage && resultingClientId) savedPages.set(resultingClientId, savedPage);
  const copy = await find(url);
  if (!copy) return fetch(request, isAsset ? undefined : { cache: "no-cache" });
  const { response, digest } = copy;
  if (digest && url.endsWith("/pyodide.asm.wasm")) return compiled(request, response);
  if (digest && isAsset) return response;

  const isSpoiled = !digest && isStandIn(response, url);
  // An unchecked page is shown only when the host has just failed, so it is not asked again.
  const belongsToPage = savedPage && (digest || !savedPage.digest);
  // A video is asked for in parts, which only the host can serve.
  if (belongsToPage && !isSpoiled && !request.headers.has("Range")) return response;

  // What spoiled a copy may still be in the browser's own cache.
  const fresh = fetch(request, { cache: digest ? "no-cache" : "reload" });
  const answer = await (isSpoiled ? fresh : inTime(fresh));
  if (answer?.ok && !isStandIn(answer, url)) return answer;
  return isSpoiled ? Response.error() : response;
}

/**
 * The browser's own copy, if it has the same one: beside that it keeps the machine code it made.
 * Only ask here. From a page, with developer tools turning the cache off, this crashes Chromium.
 * @param {Request} request
 * @param {Response} saved
 */
async function compiled(request, saved) {
  const own = await fetch(request, { cache: "only-if-cached", mode: "same-origin" }).catch(
    () => {},
  );
  const agrees = (/** @type {string} */ name) => own?.headers.get(name) === saved.headers.get(name);
  return own?.ok && ["Content-Type", "Content-Length"].every(agrees) ? own : saved;
}

/**
 * As js/python/worker/saved.js keeps it.
 * @param {string} url
 * @returns {Promise<Copy | undefined>}
 */
async function find(url) {
  try {
    const cache = await caches.open(cacheName);
    const any = { ignoreVary: true };
    const [response, [key]] = await Promise.all([cache.match(url, any), cache.keys(url, any)]);
    return response && { response, digest: key.headers.get("Pizarra-Digest") };
  } catch {
    return;
  }
}

/**
 * Whether a page, such as a sign-in page, came in the place of a file that is none.
 * @param {Response} response
 * @param {string} url
 */
function isStandIn({ headers }, url) {
  return !isHtml(url) && headers.get("Content-Type")?.startsWith("text/html");
}

/** @param {string} url */
function isHtml(url) {
  return /\.html?$/i.test(url);
}

/**
 * Nothing, if the host fails or is slow.
 * @param {Promise<Response | undefined>} answer
 * @returns {Promise<Response | undefined>}
 */
function inTime(answer) {
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return Promise.race([answer, tooLate]).catch(() => undefined);
}
