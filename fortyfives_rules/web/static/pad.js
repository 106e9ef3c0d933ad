// Each tap is answered with the pad as it then stands.

import { morph } from "./morph.js";
import { ask, tell } from "./talk.js";

// The second half of a double tap would otherwise answer the next question.
const STEADY_MS = 400;
const pad = document.querySelector("main");
let steadying;
let draws = 0;

function draw(html) {
  const step = pad.querySelector(".step");
  draws += 1;
  morph(pad, html);
  tell(document.getElementById("notice").textContent);
  if (step.isConnected && document.activeElement !== document.body) return;
  document.getElementById("question").focus({ preventScroll: true });
  if (step.isConnected) return;
  bringIntoView();
  pad.classList.add("steadying");
  clearTimeout(steadying);
  steadying = setTimeout(() => pad.classList.remove("steadying"), STEADY_MS);
}

// The scores stay in sight too, unless the question would not fit below them.
function bringIntoView() {
  scrollTo(0, 0);
  if (pad.querySelector(".back")) {
    pad.querySelector(".tools").scrollIntoView({ block: "nearest" });
    pad.querySelector(".step > div").scrollIntoView({ block: "nearest" });
  }
}

document.addEventListener("sent", async ({ detail }) => draw(await detail.response.text()));

// While the phone slept, the host may have written on the pad.
document.addEventListener("visibilitychange", async () => {
  if (document.hidden) return;
  const before = draws;
  const html = await (await ask(`${location.pathname}?part=board`))?.text();
  if (html && draws === before) draw(html);
});
