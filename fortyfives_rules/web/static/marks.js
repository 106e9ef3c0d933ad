// The cards that a person has marked. They outlast an undo that is refused, and a reload.

import { host } from "./host.js";
import { store, stored } from "./stored.js";

const KEY = "marked";
const boxes = () => [...document.querySelectorAll("#hand input")];
const question = () =>
  `${host.address.pathname} ${document.getElementById("own")?.dataset.question}:`;
let marked = stored(KEY) ?? "";

function countDiscards() {
  const button = document.querySelector("#own button[value=discard]");
  const count = boxes().filter((box) => box.checked).length;
  if (button) button.textContent = count ? `Throw ${count} away` : "Keep them all";
}

export function restoreMarks() {
  if (marked.startsWith(question())) {
    const cards = marked.slice(question().length).split(" ");
    for (const box of boxes()) box.checked = cards.includes(box.value);
  }
  countDiscards();
}

document.addEventListener("change", ({ target }) => {
  if (!boxes().includes(target)) return;
  const cards = boxes().filter((box) => box.checked);
  marked = question() + cards.map((box) => box.value).join(" ");
  store(KEY, marked);
  countDiscards();
});
