// Keeps whole versions of the app in the browser's caches, and chooses which the next start gets.
//
// A version's files have addresses of their own, so the cached first page alone makes the choice.

const FIRST_PAGE = "first-page.html";
const APP = new URL("..", import.meta.url);
const RUNNING = new URL(".", import.meta.url).pathname.split("/").at(-2);
const PREFIX = `fortyfives ${APP.pathname} `;
const CHOICE = "first page";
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
    try {
      await (navigator.serviceWorker.controller ??
        navigator.serviceWorker.register(new URL("service-worker.js", APP)));
      await navigator.serviceWorker.ready;
      if (await firstPageOf(RUNNING)) this.state = "kept";
      this.onChange();
    } catch {
      this.state = navigator.serviceWorker ? "failed" : "impossible";
      return;
    }
    try {
      const latest = await fetch(new URL("release.json", APP), { cache: "no-store" });
      const { version, files } = await latest.json();
      if (!(await firstPageOf(version))) await keep(version, files);
      this.update = version === RUNNING ? null : version;
      await this.choose();
      this.state = "kept";
      await removeAllBut([RUNNING, version, CHOICE]);
    } catch {
      if (this.state !== "kept") this.state = "failed";
    }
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
  const response = await fetch(fileOf(version, name), { cache: "no-cache" });
  const bytes = await response.arrayBuffer();
  if ((await digestOf(bytes)) !== digest) throw new Error(`${name} did not arrive whole`);
  return bytes;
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
