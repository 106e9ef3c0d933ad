// Keeps whole versions of the app in the browser's caches, and chooses which the next start gets.
//
// A version's files have addresses of their own, so the cached first page alone makes the choice.

const FIRST_PAGE = "first-page.html";
export const APP = new URL("..", import.meta.url);
const RUNNING = new URL(".", import.meta.url).pathname.split("/").at(-2);
// For all that this copy of the app stores, since a host may have several.
export const PREFIX = `fortyfives ${APP.pathname} `;
const CHOICE = "first page";
const LATEST = new URL("latest-kept", APP); // Holds the name of the newest version that is whole.
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};

const fileOf = (version, name) => new URL(`${version}/${name}`, APP);
// It is cached last, so a version that has it is whole.
const firstPageOf = (version) => caches.match(fileOf(version, FIRST_PAGE));

export class Offline {
  // The state is "keeping", "kept", "failed" or "impossible".
  constructor(onChange) {
    Object.assign(this, { onChange, state: "keeping", update: null, isInMatch: true });
    Object.assign(this, { checking: null, choosing: Promise.resolve() });
  }

  check() {
    this.checking ??= this.keepLatest().finally(() => {
      this.checking = null;
      this.onChange();
    });
  }

  async keepLatest() {
    const { serviceWorker } = navigator;
    try {
      if (!serviceWorker.controller)
        await serviceWorker.register(new URL("service-worker.js", APP));
      await serviceWorker.ready;
      if (await firstPageOf(RUNNING)) {
        await this.takeAsLatest((await (await caches.match(LATEST))?.text()) ?? RUNNING);
      }
      const release = await fetch(new URL("release.json", APP), { cache: "no-store" });
      const { version, files } = await release.json();
      if (!(await firstPageOf(version))) await keep(version, files);
      await (await caches.open(PREFIX + CHOICE)).put(LATEST, new Response(version));
      await this.takeAsLatest(version);
      await removeAllBut([RUNNING, version, CHOICE]);
    } catch {
      if (this.state !== "kept") this.state = serviceWorker ? "failed" : "impossible";
    }
  }

  async takeAsLatest(version) {
    this.update = version !== RUNNING && (await firstPageOf(version)) ? version : null;
    await this.choose();
    this.state = "kept";
    this.onChange();
  }

  setInMatch(isInMatch) {
    if (isInMatch === this.isInMatch) return;
    this.isInMatch = isInMatch;
    if (this.update) this.choose().catch(() => {});
  }

  // One at a time, so that the latest choice is the one that stands.
  choose(isAsked = false) {
    const point = async () => {
      const isHeldBack = this.isInMatch && !isAsked;
      const page =
        (isHeldBack && (await firstPageOf(RUNNING))) || (await firstPageOf(this.update ?? RUNNING));
      await (await caches.open(PREFIX + CHOICE)).put(APP, page);
    };
    this.choosing = this.choosing.then(point, point);
    return this.choosing;
  }
}

async function keep(version, files) {
  const cache = await caches.open(PREFIX + version);
  const keepOne = async (name) => {
    const headers = { "content-type": TYPES[name.split(".").pop()] ?? "application/octet-stream" };
    const bytes = await contentOf(version, name, files[name]);
    await cache.put(fileOf(version, name), new Response(bytes, { headers }));
  };
  const rest = Object.keys(files).filter((name) => name !== FIRST_PAGE);
  await Promise.all(rest.map(keepOne));
  await keepOne(FIRST_PAGE);
}

// A file that has not changed is not downloaded again.
async function contentOf(version, name, digest) {
  const old = await (await caches.match(fileOf(RUNNING, name)))?.arrayBuffer();
  if (old && (await digestOf(old)) === digest) return old;
  // The browser may have it from the first visit, or from when the host had only part of it.
  for (const cache of ["force-cache", "reload"]) {
    const bytes = await (await fetch(fileOf(version, name), { cache })).arrayBuffer();
    if ((await digestOf(bytes)) === digest) return bytes;
  }
  throw new Error(`${name} did not arrive whole`);
}

async function digestOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function removeAllBut(wanted) {
  for (const name of await caches.keys()) {
    const isOurs = name.startsWith(PREFIX);
    if (isOurs && !wanted.includes(name.slice(PREFIX.length))) await caches.delete(name);
  }
}
