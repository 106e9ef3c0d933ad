// What a person has chosen for this device: the look of the cards, and how to be told of a turn.

import { store, stored } from "./stored.js";

const root = document.documentElement;
const unstored = {};

export function isChosen(name) {
  const choice = unstored[name] ?? stored(name);
  return choice ? choice === "yes" : name === "large-index" && root.matches(".large-text");
}

export function showChoices() {
  for (const name of ["large-index", "four-colours"]) root.classList.toggle(name, isChosen(name));
  for (const box of document.querySelectorAll("[data-choice]")) {
    box.checked = isChosen(box.dataset.choice);
    box.closest("label").hidden = box.dataset.choice === "vibrate" && !navigator.vibrate;
  }
}

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.choice;
  if (!name) return;
  const choice = target.checked ? "yes" : "no";
  if (!store(name, choice)) unstored[name] = choice;
  showChoices();
});
