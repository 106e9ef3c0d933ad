// Telling a person that it is their turn, and everyone how long is left.

import { isChosen } from "./device.js";

const NEARLY_UP = 10;
const title = document.title;
let wasWanted = Boolean(document.querySelector("[data-wanted]"));
let timeUp = 0;
let audio;

function chime() {
  if (audio?.state !== "running") return;
  for (const [delay, pitch] of [
    [0, 523],
    [0.18, 784],
  ]) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}

function signal() {
  if (isChosen("sound")) chime();
  if (isChosen("vibrate")) navigator.vibrate?.([200, 100, 200]);
}

// A browser makes no sound until the page has been touched.
async function allowSound() {
  if (!isChosen("sound")) return;
  audio ??= new AudioContext();
  await audio.resume();
}

function showTime() {
  const timer = document.querySelector(".timer");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((timeUp - Date.now()) / 1000));
  if (timer.textContent !== `${left}`) timer.textContent = left;
  timer.classList.toggle("nearly-up", left <= NEARLY_UP);
}

export function showTurn(secondsLeft) {
  const isWanted = Boolean(document.querySelector("[data-wanted]"));
  document.title = isWanted ? `Your turn: ${title}` : title;
  if (isWanted && !wasWanted) signal();
  wasWanted = isWanted;
  timeUp = Date.now() + secondsLeft * 1000;
  showTime();
}

document.addEventListener("click", allowSound);
document.addEventListener("change", async ({ target }) => {
  if (!target.checked || !["sound", "vibrate"].includes(target.dataset.choice)) return;
  await allowSound();
  signal();
});
setInterval(showTime, 250);
