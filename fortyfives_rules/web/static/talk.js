// Asking the server, and telling the person.

import { host } from "./host.js";

const LINGER_MS = 5000;
const READING_MS_A_LETTER = 70;
const SLOW_MS = 500;
let fading;
let waiting = 0;

export function tell(text) {
  const toast = document.getElementById("toast");
  toast.replaceChildren();
  clearTimeout(fading);
  if (!text) return;
  const note = document.createElement("p");
  note.textContent = text;
  // A dialog covers the page, and hides it from a screen reader.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.append(note);
  fading = setTimeout(() => note.remove(), LINGER_MS + text.length * READING_MS_A_LETTER);
}

// Otherwise it came from a proxy that could not reach the server.
export const isOurs = (response) => response.headers.has("fortyfives");

// Gives the server's response, or null if there is none in time. With a body, it is a POST.
export async function request(address, body, seconds) {
  const limit = new AbortController();
  const giveUp = seconds && setTimeout(() => limit.abort(), seconds * 1000);
  const slow = setTimeout(showWorking, SLOW_MS);
  waiting += 1;
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(address, { method, body, signal: limit.signal });
    await response.clone().arrayBuffer(); // The connection may drop part-way through.
    return isOurs(response) ? response : null;
  } catch {
    return null;
  } finally {
    clearTimeout(giveUp);
    clearTimeout(slow);
    waiting -= 1;
    if (!waiting) document.getElementById("working").textContent = "";
  }
}

function showWorking() {
  document.getElementById("working").textContent = "Working …";
}

// Gives the response, or tells the person why not and gives null.
export async function ask(address, body, seconds) {
  const response = await request(address, body, seconds);
  if (response?.ok) return response;
  tell(response ? await response.text() : host.noAnswer);
  return null;
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

export function isSure(question) {
  const dialog = document.getElementById("sure");
  document.getElementById("sure-text").textContent = question;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onsubmit = ({ submitter }) => resolve(submitter.value === "yes");
    // Word that it closed comes late, and may be of the question before.
    dialog.onclose = () => dialog.open || resolve(false);
  });
}
