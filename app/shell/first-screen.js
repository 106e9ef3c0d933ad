// What is on the screen before Python has started, and if it stops.

import { fit } from "./static/fit.js";

const STOPPED = {
  elsewhere: ["Forty-Fives is open in another tab or window. Nothing is lost.", "Use it here"],
  download: ["The app did not all arrive. Check that you are online.", "Try again"],
  browser: [
    "This browser cannot run the app. Please update it. An iPhone or iPad needs iOS 16.4 or later, without Lockdown Mode.",
    "Try again",
  ],
  fault: ["The app has stopped. Everything that you had done is kept.", "Start it again"],
};
const byId = (id) => document.getElementById(id);

// Taps are taken at once, and acted on when Python is ready.
export function offerChoices({ unfinished, playNow, go }) {
  const carryOn = document.querySelector("#tables a");
  if (unfinished) Object.assign(carryOn, { hidden: false, href: unfinished });
  else carryOn.remove();
  fit();
  byId("choices").addEventListener("click", (event) => {
    const chosen = event.target.closest("a, button");
    if (!chosen) return;
    event.preventDefault();
    waitFor(chosen.firstChild.textContent.trim());
    if (chosen.matches("a")) go(chosen.getAttribute("href"));
    else playNow();
  });
}

export function waitFor(wanted) {
  byId("choices").hidden = true;
  byId("starting").classList.add("awaited");
  byId("wanted").textContent = wanted && `${wanted}:`;
}

export function showProgress(bytes) {
  const part = bytes / document.body.dataset.bytes;
  const bar = document.querySelector("progress");
  byId("first-visit").hidden = Boolean(navigator.serviceWorker?.controller);
  // How long Python takes to start is not known, so the bar does not say.
  if (part < 1) bar.value = part;
  else bar.removeAttribute("value");
  byId("step").textContent = part < 1 ? `Loading, ${Math.floor(100 * part)}%` : "Starting …";
}

export function showStopped({ why, detail }) {
  const [text, button] = byId("stopped").children;
  [text.textContent, button.textContent] = STOPPED[why];
  if (detail) console.error(detail);
  button.onclick = () => location.reload();
  for (const id of ["choices", "starting", "not-saved"]) byId(id).hidden = true;
  for (const id of ["first-screen", "stopped"]) byId(id).hidden = false;
}
