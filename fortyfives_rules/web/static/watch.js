// Keeps asking for the next picture, through sleep, a lost network and a restarted server.

import { isOurs, tell } from "./talk.js";

const RETRY_MS = 1000;
const NO_ANSWER_MS = 25000;
const MISSES_BEFORE_TELLING = 2;
const LOST = "Not connected. Nothing is lost: trying again …";

export class Watch {
  constructor(address, mark, draw) {
    Object.assign(this, { address, mark, draw, isHeld: false });
    this.banner = document.getElementById("connection");
    document.addEventListener("visibilitychange", () => this.askAfresh());
    addEventListener("online", () => this.askAfresh());
    this.keepAsking();
  }

  // While the page waits for an answer of its own, which an older picture must not replace.
  hold() {
    this.isHeld = true;
    this.askAfresh();
  }

  release(mark) {
    Object.assign(this, { mark, isHeld: false });
    this.askAfresh();
  }

  askAfresh() {
    this.asking.abort();
  }

  async keepAsking() {
    for (let misses = 0; ; ) {
      this.asking = new AbortController();
      const { signal } = this.asking;
      const fault = this.isHeld ? "" : await this.ask(misses > 0);
      if (!signal.aborted || fault) misses = fault ? misses + 1 : 0;
      const shown = misses >= MISSES_BEFORE_TELLING ? fault || this.banner.textContent : "";
      if (this.banner.textContent !== shown) this.banner.textContent = shown;
      if (!signal.aborted && (shown || document.hidden || this.isHeld)) await pause(signal);
    }
  }

  // Gives the reason if it fails. After a miss it takes whatever there is, so the banner goes at once.
  async ask(hasMissed) {
    const { asking } = this;
    // A browser has few connections to one server, so a page that is out of sight holds none open.
    const query = `seen=${hasMissed ? "" : this.mark}${document.hidden ? "&hidden=1" : ""}`;
    let isLate = false;
    const giveUp = setTimeout(() => {
      isLate = true;
      asking.abort();
    }, NO_ANSWER_MS);
    try {
      const response = await fetch(`${this.address}?${query}`, { signal: asking.signal });
      const text = await response.text();
      if (!isOurs(response)) return LOST;
      if (!response.ok) return text;
      if (response.status === 200 && !asking.signal.aborted) {
        this.mark = response.headers.get("mark");
        if (this.banner.textContent) tell(""); // Any word that the host is not answering is false.
        this.draw(text, response.headers);
      }
      return "";
    } catch {
      return asking.signal.aborted && !isLate ? "" : LOST;
    } finally {
      clearTimeout(giveUp);
    }
  }
}

function pause(signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, RETRY_MS);
    signal.addEventListener("abort", resolve);
  });
}
