// The rules editor. The draft is kept here and sent with every request; the server draws the rest.

import { memory, onChangeElsewhere, recall, remember } from "./editor-memory.js";
import { host } from "./host.js";
import { morph } from "./morph.js";
import { ask, fieldsOf, tell } from "./talk.js";

const PAUSE_MS = 200;
const byId = (id) => document.getElementById(id);
const [rules, over, search] = ["rules", "over", "search"].map(byId);
const waiting = { form: { turn: 0 }, search: { turn: 0 } };
let opener = null;

async function answerTo(address, fields = []) {
  const body = new URLSearchParams(fields);
  body.set("draft", memory.draft);
  return (await ask(address, body))?.json();
}

function take(answer, pressed) {
  if (!answer) return;
  if (answer.page) drawPage(answer, !answer.saved);
  if (answer.dialog) drawDialog(answer, pressed);
  if (answer.saved) remember({ draft: answer.saved }); // The rules are as they were, so it is no step to undo.
  if (answer.said) tell(answer.said);
}

function drawPage({ page, draft }, isUndoable = true) {
  const isNew = isUndoable && memory.draft && draft !== memory.draft;
  const earlier = isNew ? [...memory.earlier, memory.draft] : memory.earlier;
  remember({ draft, earlier });
  const [wasOpen, wasSearching] = [over.open, byId("found")?.hasChildNodes()];
  over.close();
  const marked = () => [...rules.querySelectorAll("#read .changed")];
  const known = marked().map((line) => line.textContent);
  morph(rules, page);
  const fresh = isNew && marked().find((line) => !known.includes(line.textContent));
  // Beside the form, the rules scroll by themselves.
  if (fresh) byId("read").scrollTop = fresh.offsetTop - byId("read").clientHeight / 3;
  byId("undo").hidden = !earlier.length;
  byId("said").value = "";
  waiting.search.turn++;
  if (wasOpen || document.activeElement === document.body) refocus(wasSearching);
}

// On the line that was tapped, or else on the list that the change has joined.
function refocus(wasSearching) {
  if (!opener) return;
  const same = (button) => button.getAttribute("formaction") === opener.address;
  const within = wasSearching ? null : byId(opener.within);
  const line = [...(within?.querySelectorAll("button") ?? [])].find(same);
  const places = [line, byId("changes-title"), byId("game-name")];
  places.find((place) => place?.getClientRects().length)?.focus();
}

function drawDialog({ dialog, refused }, pressed) {
  const isSameForm = over.open && pressed?.form?.matches("[data-live]");
  if (isSameForm) redrawForm(dialog);
  else over.innerHTML = dialog;
  if (!over.open) over.showModal();
  const added = pressed?.name === "add" && byId(pressed.added);
  const first = added?.querySelector?.("select, textarea, :checked, input:not([type=hidden])");
  const fault = refused && over.querySelector(".note.bad");
  (fault || first || byId("over-title")).focus();
  keepForm();
}

function redrawForm(html) {
  morph(over, html);
  for (const tick of over.querySelectorAll(".tick input")) tick.checked = tick.defaultChecked;
}

function keepForm() {
  const form = over.open && over.querySelector("form[data-kept]");
  if (!form) return remember({ form: null });
  const fields = [...fieldsOf(form)].filter(([name]) => name !== "draft");
  const address = form.matches("[data-live]") ? "/rules/ask" : form.getAttribute("action");
  return remember({ form: { address, fields } });
}

// Asks once the typing stops, and drops an answer that later typing has overtaken.
function afterAPause(queue, question, draw) {
  const turn = ++queue.turn;
  setTimeout(async () => {
    const answer = turn === queue.turn && (await question());
    if (answer && turn === queue.turn) draw(answer);
  }, PAUSE_MS);
}

function find() {
  const question = () => answerTo("/rules/search", { said: byId("said").value });
  afterAPause(waiting.search, question, ({ found }) => {
    const wasEmpty = !byId("found").hasChildNodes();
    morph(byId("found"), found.trim());
    // A phone's keyboard would cover what was found.
    if (wasEmpty && document.querySelector(".views").offsetHeight) byId("change").scrollIntoView();
  });
}

function preview(form, wasTyped) {
  const question = () => answerTo("/rules/ask", fieldsOf(form));
  afterAPause(waiting.form, question, ({ dialog }) => {
    redrawForm(dialog);
    keepForm();
    const isOneQuestion = form.querySelectorAll("fieldset").length === 1;
    if (!isOneQuestion || wasTyped || !isByTouch) return;
    // As much of the preview as fits below the answer.
    for (const part of [byId("preview"), form.querySelector(".tick:has(:checked)")]) {
      part?.scrollIntoView({ block: "nearest" });
    }
  });
}

function show(view) {
  rules.dataset.shows = view;
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.setAttribute("aria-pressed", tab.dataset.view === view);
  }
  scrollTo(0, 0);
}

async function undo() {
  const earlier = memory.earlier.at(-1);
  const response = await ask("/rules/undo", new URLSearchParams({ draft: memory.draft, earlier }));
  if (!response || earlier !== memory.earlier.at(-1)) return;
  remember({ earlier: memory.earlier.slice(0, -1) });
  const answer = await response.json();
  opener = null;
  if (!answer.page) return take(answer);
  drawPage(answer, false);
  if (byId("undo").hidden) byId("game-name").focus();
  tell("The last step is undone.");
}

async function upload(input) {
  const [file] = input.files;
  if (!file) return;
  const response = await ask(`/rules/open?${new URLSearchParams({ name: file.name })}`, file);
  input.value = "";
  take(await response?.json());
}

async function begin() {
  if (!(await recall())) return;
  const { form, draft } = memory;
  const game = host.address.searchParams.get("game");
  let answer = game ? await answerTo("/rules/start", { game }) : null;
  if (answer?.page && draft && draft !== answer.draft)
    answer.said += " Undo brings back your last rules.";
  // So that a reload does not start again.
  if (answer) host.setAddress(host.address.pathname);
  const isResumed = !answer && draft;
  if (isResumed) answer = await answerTo("/rules/show");
  if (isResumed && !answer) return;
  // A game that opens only to be mended leaves the last rules as they are.
  if (!answer?.page) take(await answerTo(draft && !isResumed ? "/rules/show" : "/rules/start"));
  take(answer);
  if (isResumed && answer?.page && form) take(await answerTo(form.address, form.fields));
}

let pressed = null;
let isByTouch = false;

document.addEventListener("formdata", ({ formData }) => formData.set("draft", memory.draft));
document.addEventListener("pointerdown", () => {
  isByTouch = true;
});
document.addEventListener("keydown", () => {
  isByTouch = false;
});

document.addEventListener(
  "submit",
  ({ submitter: button, target: form }) => {
    waiting.form.turn++;
    pressed = { form, name: button?.name, added: button?.value };
    if (form !== rules || !button || over.contains(button)) return;
    const within = button.closest("details[id], section[id]")?.id ?? "rules";
    opener = { within, address: button.getAttribute("formaction") };
  },
  true,
);
document.addEventListener("sent", async ({ detail }) =>
  take(await detail.response.json(), pressed),
);

search.addEventListener("submit", (event) => {
  event.preventDefault();
  find();
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "said") find();
  if (!target.form?.matches("[data-kept]")) return;
  keepForm();
  if (target.form.matches("[data-live]")) preview(target.form, !target.matches(".tick input"));
});
document.addEventListener("change", ({ target }) => target.id === "upload" && upload(target));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.view) show(button.dataset.view);
  if (button?.hasAttribute("data-close")) over.close();
  if (button?.id === "undo") undo();
});

over.addEventListener("close", () => {
  if (over.open) return;
  waiting.form.turn++;
  over.replaceChildren();
  keepForm();
});

onChangeElsewhere(async () => take(await answerTo("/rules/show")));
begin();
