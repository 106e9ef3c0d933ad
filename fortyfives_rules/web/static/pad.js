// Each tap is answered with the pad as it then stands, and so is a change made on another phone.

import { host } from "./host.js";
import { morph } from "./morph.js";
import { fieldsOf, request, tell } from "./talk.js";
import { Watch } from "./watch.js";

// The second half of a double tap would otherwise answer the next question.
const STEADY_MS = 400;
const RETRY_MS = 1000;
const PATIENCE_S = 15;
const UNSURE =
  "No answer yet, so that tap may or may not have counted. Do not enter it again: still trying …";
const pad = document.querySelector("main");
const board = () => document.getElementById("board").dataset;
const watch = new Watch(`${host.address.pathname}/next`, board().mark, draw);
let steadying;

function draw(html) {
  const step = pad.querySelector(".step");
  const hadFocus = step.contains(document.activeElement);
  morph(pad, html);
  document.title = document.querySelector("h1").textContent = board().title;
  if (step.isConnected) return;
  if (hadFocus) document.getElementById("question").focus({ preventScroll: true });
  pad.classList.add("steadying");
  clearTimeout(steadying);
  steadying = setTimeout(() => pad.classList.remove("steadying"), STEADY_MS);
}

// The scores stay in sight too, unless the question would not fit below them.
function bringIntoView() {
  document.getElementById("question").focus({ preventScroll: true });
  scrollTo(0, 0);
  if (pad.querySelector(".back")) {
    pad.querySelector(".tools").scrollIntoView({ block: "nearest" });
    pad.querySelector(".step > div").scrollIntoView({ block: "nearest" });
  }
  pad.querySelector("#notice p")?.scrollIntoView({ block: "nearest" });
}

function allowTaps(isAllowed) {
  for (const button of pad.querySelectorAll("#taps button")) button.disabled = !isAllowed;
}

// The server knows a tap that it has had before, so sending it again cannot count it twice.
async function sendUntilAnswered(address, fields) {
  let response = await request(address, fields, PATIENCE_S);
  while (!response) {
    if (!fields.has("again")) {
      const note = Object.assign(document.createElement("p"), {
        className: "note bad",
        textContent: UNSURE,
      });
      document.getElementById("notice").replaceChildren(note);
      note.scrollIntoView({ block: "nearest" });
      allowTaps(false);
      fields.set("again", "yes");
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    response = await request(address, fields, PATIENCE_S);
  }
  allowTaps(true);
  return response;
}

pad.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  event.preventDefault();
  if (watch.isHeld) return;
  watch.hold();
  tell("");
  const address = button.getAttribute("formaction") ?? form.getAttribute("action");
  const response = await sendUntilAnswered(address, fieldsOf(form, button));
  if (response.ok) {
    draw(await response.text());
    bringIntoView();
  } else {
    document.getElementById("notice").replaceChildren();
    tell(await response.text());
  }
  watch.release(board().mark);
});
