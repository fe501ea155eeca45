// The part of the service worker that stores the site, and answers when the server does not.
//
// A page always comes from the server if it can, and is never kept. The stored pages are others,
// which the server makes for nobody and for no day: see pages.py.

// The block keeps these names out of the scope that the worker's files share.
{
  /**
   * @typedef {object} Stored The answer of `PAGES_URL`.
   * @property {string} version
   * @property {string} language
   * @property {string} policy The pages' Content-Security-Policy.
   * @property {Record<string, string>} pages By their address within the site.
   * @property {Record<string, string>} tables By rule set, with `blank` for the deal's number.
   * @property {string} badNumber The practice form, refusing `blank` as a number.
   * @property {string} noConnection
   * @property {string} blank
   * @property {Record<string, Record<string, number[]>>} numbers By rule set and grade.
   * @property {string} usualRules
   * @property {string[]} files
   */

  const worker = /** @type {any} */ (self);
  const { scope } = worker.registration;
  // Two sites under different paths of one host share the browser's caches.
  const CACHE = `acesup:${scope}`;
  // A weak signal often gives neither an answer nor an error, so a page waits only this long.
  const WAIT_FOR_PRACTICE = 3000;
  const WAIT_FOR_TODAY = 8000;
  // A practice number, as the server's form reads it. "#425" is refused: it names a daily deal.
  const NUMBER = /^(\d+|\d{1,3}(?:[ ,.'’]\d{3})+)$/u;

  /** @returns {Promise<Stored | undefined>} */
  const readStored = async () =>
    (await caches.match(worker.PAGES_URL, { cacheName: CACHE }).catch(() => undefined))?.json();

  /** Stores the pages and their files, unless they are there. Until all have come, the old serve.
   * @param {{version: string, language: string}} wanted */
  async function store({ version, language }) {
    const old = await readStored();
    if (old?.version === version && old.language === language) return;
    const response = await fetch(`${worker.PAGES_URL}?language=${language}`, { redirect: "error" });
    /** @type {Stored} */
    const stored = await response.json();
    const cache = await caches.open(CACHE);
    const files = stored.files.map((file) => new URL(file, scope).href);
    const present = (await cache.keys()).map(({ url }) => url);
    await cache.addAll(files.filter((file) => !present.includes(file)));
    await cache.put(worker.PAGES_URL, new Response(JSON.stringify(stored)));
    const needed = [...files, new URL(worker.PAGES_URL, scope).href];
    const unneeded = present.filter((file) => !needed.includes(file));
    await Promise.all(unneeded.map((file) => cache.delete(file)));
  }

  /** @param {Stored} stored @param {string} html */
  const pageOf = ({ policy }, html, status = 200) =>
    new Response(html, {
      status,
      headers: {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
      },
    });

  /** Answers the practice form as the server would. @param {Stored} stored
   * @param {URLSearchParams} form */
  function choosePractice(stored, form) {
    const rules = form.get("rules") || stored.usualRules;
    const typed = (form.get("number") ?? "").normalize("NFKC").trim();
    const digits = NUMBER.exec(typed)?.[1].replace(/^0+(?=\d)|\D/g, "");
    if (typed && !(digits && digits.length <= 15)) {
      const escaped = typed.replace(/[^\w ]/gu, (sign) => `&#${sign.codePointAt(0)};`);
      return pageOf(stored, stored.badNumber.replaceAll(stored.blank, escaped));
    }
    const listed = stored.numbers[rules]?.[form.get("difficulty") || "easy"] ?? [];
    const pick = (/** @type {number} */ below) => Math.floor(Math.random() * below);
    const number = digits ?? listed[pick(listed.length)] ?? 1 + pick(999_999);
    return Response.redirect(`${scope}practice/${rules}/${number}/`);
  }

  /** Returns the stored page that does the work of an address, if there is one.
   * @param {Stored} stored @param {URL} url */
  function standIn(stored, url) {
    const path = url.pathname.slice(new URL(scope).pathname.length);
    const isChoice = ["difficulty", "rules", "number"].some((name) => url.searchParams.has(name));
    if (path === "practice/" && isChoice) return choosePractice(stored, url.searchParams);
    if (Object.hasOwn(stored.pages, path)) return pageOf(stored, stored.pages[path]);
    const [, rules, number] = /^practice\/(\w+)\/0*(\d{1,15})\/$/.exec(path) ?? [];
    if (!Object.hasOwn(stored.tables, rules)) return null;
    return pageOf(stored, stored.tables[rules].replaceAll(stored.blank, number));
  }

  /** @param {number} milliseconds @returns {Promise<null>} */
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds, null));

  /** Fetches a page, and falls back on the stored ones. @param {Request} request */
  async function navigate(request) {
    const fetched = fetch(request);
    // A proxy answers with a server error when the site behind it is down.
    const answered = fetched.then(
      (response) => (response.status >= 502 ? null : response),
      () => null,
    );
    const prompt = await Promise.race([answered, pause(WAIT_FOR_PRACTICE)]);
    if (prompt) return prompt;
    const stored = await readStored();
    if (!stored) return fetched;
    const substitute = standIn(stored, new URL(request.url));
    if (substitute) return substitute;
    // Other addresses, such as a download, may have good reason to take long.
    const limit = request.url === scope ? [pause(WAIT_FOR_TODAY - WAIT_FOR_PRACTICE)] : [];
    const late = await Promise.race([fetched.catch(() => null), ...limit]);
    // The site's own error pages say more than the stored one can.
    if (late && (late.status < 502 || late.headers.has("X-Version"))) return late;
    return pageOf(stored, stored.noConnection, 503);
  }

  /** Answers from the store if it can. A file's address changes whenever the file does.
   * @param {Request} request */
  async function file(request) {
    const options = { cacheName: CACHE, ignoreVary: true };
    return (await caches.match(request, options).catch(() => undefined)) ?? fetch(request);
  }

  let storing = Promise.resolve();
  worker.addEventListener("message", (/** @type {any} */ event) => {
    // If the network fails meanwhile, the next page asks again.
    storing = storing.then(() => store(event.data)).catch(() => {});
    event.waitUntil(storing);
  });

  // The worker holds no state of a game, so a new one can take over at any moment.
  worker.addEventListener("install", () => worker.skipWaiting());
  worker.addEventListener("activate", (/** @type {any} */ event) => {
    event.waitUntil(worker.clients.claim());
  });

  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const { request } = event;
    // A board in a frame is part of someone else's page, where no stored page belongs.
    if (request.method !== "GET" || request.destination === "iframe") return;
    if (request.mode === "navigate") return event.respondWith(navigate(request));
    const isFile = worker.FILE_URLS.some((/** @type {string} */ start) =>
      request.url.startsWith(new URL(start, scope).href),
    );
    if (isFile) event.respondWith(file(request));
  });
}
