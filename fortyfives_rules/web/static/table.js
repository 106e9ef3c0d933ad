import { morph } from "./morph.js";
import { fillInName } from "./page.js";
import { ask, tell } from "./talk.js";
import { watch } from "./watch.js";

const BOUNCE_MS = 450;
const BOUNCE_PX = 24;
const table = document.getElementById("table");
const dialog = document.getElementById("dialog");
const { at } = table.dataset;
const heardNews = new Set([...table.querySelectorAll("[data-news]")].map((news) => news.id));
let lastTap = null;
let pageInDialog = "menu";

const feltSize = new ResizeObserver(([{ contentRect }]) => {
  table.style.setProperty("--felt-w", `${contentRect.width / 100}px`);
  table.style.setProperty("--felt-h", `${contentRect.height / 100}px`);
});

// The felt is a new element after each score sheet.
function measureFelt() {
  const felt = document.getElementById("felt");
  feltSize.disconnect();
  if (felt) feltSize.observe(felt);
}

function draw(html) {
  morph(table, html);
  measureFelt();
  fillInName();
  countDiscards();
  // The button that was pressed has gone, so go back to where the next question will be.
  if (document.activeElement === document.body) {
    document.getElementById("question")?.focus({ preventScroll: true });
  }
  const fresh = [...table.querySelectorAll("[data-news]")].filter(({ id }) => !heardNews.has(id));
  for (const { id } of fresh) heardNews.add(id);
  if (fresh.length) tell(fresh.map((news) => news.textContent).join(" "));
}

function countDiscards() {
  const button = table.querySelector("button[value=discard]");
  const count = table.querySelectorAll("#hand :checked").length;
  if (button) button.textContent = count ? `Throw ${count} away` : "Keep them all";
}

async function showInDialog(name, title) {
  const html =
    name === "menu"
      ? document.getElementById("menu").innerHTML
      : await (await ask(`${at}/${name}`))?.text();
  if (html === undefined) return;
  const body = document.getElementById("dialog-body");
  if (title) body.replaceChildren();
  morph(body, html);
  fillInName();
  pageInDialog = name;
  if (!title) return;
  const heading = document.getElementById("dialog-title");
  heading.textContent = title;
  if (!dialog.open) dialog.showModal();
  heading.focus();
  dialog.scrollTop = 0;
}

async function showHint() {
  const hint = await (await ask(`${at}/hint`))?.json();
  if (!hint) return;
  tell(hint.text);
  for (const card of table.querySelectorAll("#hand li")) {
    card.classList.toggle("hinted", hint.cards.includes(card.id.replace("held-", "")));
  }
}

// A finger that lands twice must not answer the next question too. Keys have no `detail`.
function isBounce({ detail, timeStamp, clientX, clientY }) {
  if (!detail) return false;
  const last = lastTap;
  lastTap = { timeStamp, clientX, clientY };
  const isNear = last && Math.hypot(clientX - last.clientX, clientY - last.clientY) < BOUNCE_PX;
  return detail > 1 || (isNear && timeStamp - last.timeStamp < BOUNCE_MS);
}

document.addEventListener("click", (event) => {
  if (event.target === dialog && isOutside(dialog, event)) dialog.close();
  const button = event.target.closest("button");
  if (!button) return;
  if (button.dataset.opens) showInDialog(button.dataset.opens, button.textContent);
  else if (button.dataset.about) tell(button.dataset.about);
  else if (button.id === "hint") showHint();
  else if (table.contains(button) && button.form?.matches(":valid") && isBounce(event)) {
    event.preventDefault();
  }
});

function isOutside(element, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x < left || x > right || y < top || y > bottom;
}

document.addEventListener("change", ({ target }) => {
  countDiscards();
  // page.js sends the form. Safari 15 has no requestSubmit.
  if (target.form?.hasAttribute("data-at-once")) {
    target.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  }
});

document.addEventListener("sent", ({ detail: { form } }) => {
  if (form.hasAttribute("data-closes")) dialog.close();
  else if (dialog.contains(form)) showInDialog(pageInDialog);
});

measureFelt();
countDiscards();
watch(`${at}/next`, table.dataset.mark, draw, document.getElementById("connection"));
