// Keeps asking for the next picture, through sleep, a lost network and a restarted server.

import { tell } from "./talk.js";

const RETRY_MS = 1000;
const NO_ANSWER_MS = 25000;
const MISSES_BEFORE_TELLING = 2;
const LOST = "Not connected. Your seat is kept: trying again …";

export async function watch(address, firstMark, draw, banner) {
  let mark = firstMark;
  let misses = 0;
  let asking;
  // A hidden page stops asking, so that the others can see that its owner is away.
  document.addEventListener("visibilitychange", () => asking?.abort());
  addEventListener("online", () => asking?.abort());
  for (;;) {
    while (document.hidden) await once(document, "visibilitychange");
    asking = new AbortController();
    const giveUp = setTimeout(() => asking.abort(), NO_ANSWER_MS);
    let fault = "";
    try {
      // After a miss, ask for whatever there is, so that the banner goes at once.
      const seen = misses ? "" : mark;
      const response = await fetch(`${address}?seen=${seen}`, { signal: asking.signal });
      const text = await response.text();
      if (response.status === 200) {
        mark = response.headers.get("mark");
        if (banner.textContent) tell(""); // Any word that the host is not answering is now false.
        draw(text);
      } else if (!response.ok) fault = text;
    } catch {
      fault = LOST;
    }
    clearTimeout(giveUp);
    misses = fault ? misses + 1 : 0;
    const shown = misses >= MISSES_BEFORE_TELLING ? fault : "";
    if (banner.textContent !== shown) banner.textContent = shown;
    if (shown) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function once(target, kind) {
  return new Promise((resolve) => target.addEventListener(kind, resolve, { once: true }));
}
