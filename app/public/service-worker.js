// Answers from the caches that offline.js fills. A browser changes service workers when it likes,
// even in mid-match, so this one knows nothing of versions.

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const kept = caches.match(origin + pathname.replace(/\/index\.html$/, "/")).catch(() => null);
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
