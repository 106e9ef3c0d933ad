// The phone app: starts Python, shows its pages, and says how safe a person's things are.

import { offerChoices, showProgress, showStopped, waitFor } from "./first-screen.js";
import { APP, Offline, PREFIX } from "./offline.js";
import { addressNow, Pages } from "./pages.js";
import { Python } from "./python.js";
import { store, stored } from "./static/stored.js";

const UNFINISHED = `${PREFIX}unfinished`; // The table to carry on at, for the next first screen.
const OFFLINE = {
  keeping: "Getting ready to work with no network …",
  kept: "Ready to work with no network.",
  failed: "Not yet ready to work with no network. Open it again when you are online.",
  impossible: "Here it needs the network to start. A private window or an http address does that.",
};
const SAVE_IT = "Before you close the app, use Save everything on its first page.";
const NOT_SAVED = {
  NoStorage: `Not saved: this browser is not letting the app keep anything. ${SAVE_IT}`,
  QuotaExceededError: `Not saved: this phone is full. ${SAVE_IT}`,
  other: `Not saved: this browser’s storage is not working. ${SAVE_IT}`,
};

function run() {
  const python = new Python(APP.href);
  const offline = new Offline(showStatus);
  let [follower, mayBeCleared, hasAskedToKeep] = [null, false, false];
  const pages = new Pages(python, {
    storagePrefix: PREFIX,
    noAnswer: "That is taking too long. Nothing is lost: try again in a moment.",
    followStatus(given) {
      follower = given;
      showStatus();
      offline.check();
    },
    takeUpdate: () => offline.choose(true).then(() => location.reload()),
  });

  function showStatus() {
    if (pages.address !== "/") return;
    const hasUpdate = Boolean(offline.update);
    follower?.({ hasUpdate, mayBeCleared, offline: OFFLINE[offline.state] });
  }

  // Not before there is something to keep, since Firefox puts the question to the person.
  async function askToKeep() {
    hasAskedToKeep = true;
    mayBeCleared = !(await navigator.storage?.persisted?.());
    showStatus();
    if (mayBeCleared) mayBeCleared = !(await navigator.storage?.persist?.());
    showStatus();
  }

  python.addEventListener("loaded", ({ detail }) => showProgress(detail));
  python.addEventListener("stopped", ({ detail }) => {
    follower = null;
    pages.close();
    showStopped(detail);
  });
  python.addEventListener("answered", () => offline.check(), { once: true });
  python.addEventListener("answered", ({ detail: { unfinished, hasFiles, fault } }) => {
    const note = document.getElementById("not-saved");
    note.hidden = !fault;
    if (fault) note.textContent = NOT_SAVED[fault] ?? NOT_SAVED.other;
    offline.setInMatch(Boolean(unfinished) || pages.address.startsWith("/pad/"));
    store(UNFINISHED, unfinished);
    if (hasFiles && !hasAskedToKeep) askToKeep();
  });
  addEventListener("online", () => offline.check());

  const playNow = () => pages.open({ method: "POST", address: "/new" });
  offerChoices({ unfinished: stored(UNFINISHED), playNow, go: (address) => pages.go(address) });
  if (addressNow() !== "/") waitFor("");
  pages.go(addressNow(), { replace: true });
}

// Another tab may have played on while this one was put away.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (window.WebAssembly && window.DecompressionStream) run();
else showStopped({ why: "browser" });
