import { showChoices } from "./device.js";
import { fit } from "./fit.js";
import { host } from "./host.js";
import { restoreMarks } from "./marks.js";
import { morph } from "./morph.js";
import { fillInName } from "./page.js";
import { fitTable } from "./table-fit.js";
import { ask, isSure, tell } from "./talk.js";
import { showTurn } from "./turn.js";
import { Watch } from "./watch.js";

const BOUNCE_MS = 450;
const BOUNCE_PX = 24;
const LEAVING = "Leave the table? The match is saved, and your seat is kept.";
const table = document.getElementById("table");
const dialog = document.getElementById("dialog");
const { at } = table.dataset;
const heardNews = new Set([...table.querySelectorAll("[data-news]")].map((news) => news.id));
const introduced = new Set();
let lastTap = null;
let pageInDialog = "menu";

function draw(html, headers) {
  morph(table, html);
  fillInName();
  restoreMarks();
  showTurn(headers.get("seconds-left"));
  // The button that was pressed has gone, so go back to where the next question will be.
  if (document.activeElement === document.body) {
    document.getElementById("question")?.focus({ preventScroll: true });
  }
  const fresh = [...table.querySelectorAll("[data-news]")].filter(({ id }) => !heardNews.has(id));
  for (const { id } of fresh) heardNews.add(id);
  if (fresh.length) tell(fresh.map((news) => news.textContent).join(" "));
  teach();
}

// In a lesson, each kind of move is explained when it first comes, and the advised one stands out.
function teach() {
  const words = document.getElementById("advice")?.dataset.move.split(" ");
  if (!words) return;
  showHinted(words);
  const unread = [...table.querySelectorAll("[data-introduces]")].filter(
    ({ dataset, children }) => children.length && !introduced.has(dataset.introduces),
  );
  for (const { dataset } of unread) introduced.add(dataset.introduces);
  const goOn =
    '<form method="dialog" class="row last-word"><button class="main">Go on</button></form>';
  if (unread.length)
    showInDialog(unread.map((it) => it.innerHTML).join("") + goOn, "What comes now");
}

function showHinted(cards) {
  for (const card of table.querySelectorAll("#hand li")) {
    card.classList.toggle("hinted", cards.includes(card.id.replace("held-", "")));
  }
}

async function openPage(name, title) {
  const html = document.querySelector(`template#${name}`)?.innerHTML;
  const wanted = html ?? (await (await ask(`${at}/${name}`))?.text());
  if (wanted === undefined) return;
  pageInDialog = name;
  showInDialog(wanted, title);
}

// Without a title, the page that is there is brought up to date.
function showInDialog(html, title) {
  const body = document.getElementById("dialog-body");
  const heading = document.getElementById("dialog-title");
  if (title) {
    body.replaceChildren();
    heading.textContent = title;
    if (!dialog.open) dialog.showModal();
  }
  morph(body, html);
  fillInName();
  if (!title) return;
  heading.focus();
  dialog.scrollTop = 0;
}

async function showHint() {
  const hint = await (await ask(`${at}/hint`))?.json();
  if (!hint) return;
  tell(hint.text);
  showHinted(hint.cards);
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
  if (button.dataset.opens)
    openPage(button.dataset.opens, button.dataset.title ?? button.textContent);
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
  // page.js sends the form. Safari 15 has no requestSubmit.
  if (target.form?.hasAttribute("data-at-once")) {
    target.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  }
});

document.addEventListener("sent", async ({ detail: { form, response } }) => {
  if (form.hasAttribute("data-closes")) dialog.close();
  else if (form.dataset.shows) showInDialog(await response.text(), form.dataset.shows);
  else if (dialog.contains(form)) openPage(pageInDialog);
});

document.addEventListener("fitted", () => {
  showChoices();
  fitTable();
});

// The page stands twice in the browser's history, so that Back comes here first.
const { history } = host;
const guardBack = () => history.state?.isGuard || history.pushState({ isGuard: true }, "");

addEventListener("popstate", async () => {
  if (history.state?.isGuard) return;
  const open = [...document.querySelectorAll("dialog[open]")].pop();
  guardBack();
  if (open) open.close();
  else if (await isSure(LEAVING)) host.go("/", { replace: true });
});

guardBack();
restoreMarks();
showTurn(table.dataset.secondsLeft);
fit();
teach();
new Watch(`${at}/next`, table.dataset.mark, draw);
