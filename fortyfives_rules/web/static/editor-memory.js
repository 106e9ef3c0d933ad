// What is remembered of the editor: the draft, those before it, and a form left open.
// The browser has one copy and the host's computer another, since a browser may forget.

import { host } from "./host.js";
import { store, stored } from "./stored.js";
import { ask, isOurs } from "./talk.js";

const KEY = "fortyfives-rules";
const BACKUP = "/rules/backup";
const MOST_UNDOS = 30;
const MOST_BYTES = 1024 * 1024; // The server's limit for a request.
const RETRY_MS = 3000;
const NOT_KEPT = "Your rules may not be here next time, so download them before you leave.";
let isBlank = true;
let backedUp = null;
let unsent = null;

export const memory = { draft: "", earlier: [], form: null };

function takeFrom(text) {
  try {
    Object.assign(memory, JSON.parse(text));
  } catch {
    // A damaged copy is as good as none.
  }
}

// False if the host did not answer. To begin afresh then would write over its copy.
export async function recall() {
  takeFrom(stored(KEY));
  if (!memory.draft) {
    const response = await ask(BACKUP);
    if (!response) return false;
    backedUp = await response.text();
    takeFrom(backedUp);
  }
  isBlank = !memory.draft;
  return true;
}

export function remember(changes) {
  Object.assign(memory, changes);
  // It may fit with less to undo.
  const texts = [memory.earlier.slice(-MOST_UNDOS), memory.earlier.slice(-1), []].map((earlier) =>
    JSON.stringify({ ...memory, earlier }),
  );
  const isStored = texts.some((text) => store(KEY, text));
  // Someone who only looks at the editor takes no room on the host's disk.
  isBlank &&= !memory.earlier.length && !memory.form;
  if (isBlank) return;
  const isSending = unsent !== null;
  const text = texts.find((each) => new Blob([each]).size <= MOST_BYTES) ?? texts.at(-1);
  unsent = { text, isStored };
  if (!isSending) backUp();
}

// One at a time, so that an earlier copy never overtakes a later one.
async function backUp() {
  const sending = unsent;
  if (sending.text !== backedUp) {
    const request = { method: "POST", body: sending.text };
    const response = await fetch(BACKUP, request).catch(() => null);
    if (!response || !isOurs(response) || response.status === 429)
      return setTimeout(backUp, RETRY_MS);
    if (response.ok) backedUp = sending.text;
    warn(response.ok ? "" : `${NOT_KEPT} ${await response.text()}`);
  }
  if (unsent !== sending) return backUp();
  unsent = null;
  // A full browser still has an earlier draft, which would be recalled first.
  if (!sending.isStored && sending.text === backedUp) store(KEY, null);
}

function warn(text) {
  const note = document.getElementById("not-kept");
  if (note.textContent !== text) note.textContent = text;
  note.hidden = !text;
}

export function onChangeElsewhere(redraw) {
  addEventListener("storage", ({ key }) => {
    if (key !== host.storagePrefix + KEY) return;
    const { draft } = memory;
    takeFrom(stored(KEY));
    if (memory.draft !== draft) redraw();
  });
}
