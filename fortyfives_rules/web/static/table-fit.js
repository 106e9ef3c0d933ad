// Keeps the hand, the trick and the question on one screen, at the largest text that has room.

import { fitWords, sizeOf } from "./fit.js";

// What gives way, in order. The style sheet says what each means.
const SAVINGS = ["no-latest", "brief", "no-lines"];
const LAST_SAVING = "no-felt";
const SMALLEST_NAME = 11;
const table = document.getElementById("table");

function measureFelt() {
  const felt = document.getElementById("felt");
  if (!felt) return;
  table.style.setProperty("--felt-w", `${felt.clientWidth / 100}px`);
  table.style.setProperty("--felt-h", `${felt.clientHeight / 100}px`);
}

function fits() {
  fitWords(document.getElementById("own"));
  return table.offsetHeight <= innerHeight + 1;
}

function shrinkTo(smallest) {
  for (let size = sizeOf(document.getElementById("own")); !fits(); ) {
    if (size <= smallest) return false;
    size = Math.max(size * 0.94, smallest);
    table.style.setProperty("--text", `${size}px`);
  }
  return true;
}

function makeRoom() {
  for (const saving of SAVINGS) {
    if (fits()) return;
    table.classList.add(saving);
  }
  const ordinary = Math.min(18, Math.max(innerWidth, innerHeight) / 36);
  if (shrinkTo(ordinary)) return;
  table.classList.add(LAST_SAVING);
  table.style.removeProperty("--text");
  // A dealer who takes the stock may hold forty cards. Small text would not save scrolling then.
  if (!shrinkTo(ordinary * 0.85)) table.style.removeProperty("--text");
}

// The seats go in two columns if they would crowd each other round the oval.
function wantsColumns() {
  if (document.documentElement.matches(".large-text")) return true;
  measureFelt();
  fitWords(table);
  return [...table.querySelectorAll(".plate .who")].some((name) => sizeOf(name) < SMALLEST_NAME);
}

export function fitTable() {
  table.className = "";
  table.style.removeProperty("--text");
  if (!document.getElementById("felt")) return;
  table.classList.toggle("columns", wantsColumns());
  fitWords(table);
  makeRoom();
  measureFelt();
  fitWords(table);
}
