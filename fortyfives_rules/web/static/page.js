// What every page does.
//
// A form marked data-send goes without leaving the page, so a refusal loses nothing typed. If the
// answer is a redirect it is followed; any other is the detail of a "sent" event on the document.

import { host } from "./host.js";
import "./fit.js";
import { store, stored } from "./stored.js";
import { ask, fieldsOf, isSure, tell } from "./talk.js";

const sending = new WeakSet();

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (!form.hasAttribute("data-send")) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await send(
    address,
    fieldsOf(form, button),
    button?.dataset.sure,
    form.dataset.patience,
  );
  if (response?.redirected) host.go(response.url);
  else sending.delete(form);
  if (response && !response.redirected) {
    document.dispatchEvent(new CustomEvent("sent", { detail: { form, response } }));
  }
});

// The server answers 202 with a question when it wants a second thought.
async function send(address, fields, question, seconds) {
  tell("");
  if (question) {
    if (!(await isSure(question))) return null;
    fields.set("sure", "yes");
  }
  const response = await ask(address, fields, seconds);
  return response?.status === 202
    ? send(address, fields, await response.text(), seconds)
    : response;
}

// A page brought back by the Back button would show what is no longer so.
addEventListener("pageshow", (event) => event.persisted && location.reload());

document.getElementById("toast").addEventListener("click", () => tell(""));
document.addEventListener(
  "close",
  () => document.body.append(document.getElementById("toast")),
  true,
);

// A person's name is asked for once on each phone.
export function fillInName() {
  for (const field of document.querySelectorAll("[data-own-name]:not(:focus)")) {
    field.value ||= stored("name") ?? "";
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.hasAttribute("data-own-name")) store("name", target.value);
});
fillInName();
