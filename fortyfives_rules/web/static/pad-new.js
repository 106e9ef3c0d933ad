// The names asked for follow the game and the number of players.

import { morph } from "./morph.js";
import { ask, fieldsOf } from "./talk.js";

const form = document.getElementById("new-pad");
const begin = form.querySelector(".last-word");
let latest = 0;

form.addEventListener("change", async ({ target }) => {
  if (!target.matches("select, [name^=name]")) return;
  const fields = fieldsOf(form);
  if (target.name === "game") fields.delete("players");
  fields.set("part", "fields");
  const mine = ++latest;
  // Until the answer comes, the form holds the last game's players.
  if (target.matches("select")) begin.disabled = true;
  const html = await (await ask(`/pad/new?${fields}`))?.text();
  if (mine !== latest) return;
  begin.disabled = false;
  if (html) morph(document.getElementById("fields"), html);
  if (!form.querySelector("[name=dealer]:checked")) form.elements.dealer[0].checked = true;
});
