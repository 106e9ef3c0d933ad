import { host } from "./host.js";
import { morph } from "./morph.js";
import { ask } from "./talk.js";

const form = document.getElementById("new");
let latest = 0;

// Among other people, a name is needed. Alone, the player is "You".
function askForName() {
  const seats = new FormData(form).getAll("seat");
  form.elements.name.required = seats.includes("me") && seats.includes("human");
  // Those who share a phone are all named here.
  seats.forEach((player, seat) => {
    const name = form.elements[`name${seat}`];
    if (name) name.closest("label").hidden = player !== "human";
  });
}

askForName();
form.addEventListener("change", askForName);

// The seats depend on the game and on the number of players.
form.addEventListener("change", async ({ target }) => {
  if (!["game", "players"].includes(target.name)) return;
  const choices = new URLSearchParams({ game: form.game.value, others: form.dataset.others });
  if (target.name === "players") choices.set("players", target.value);
  const asked = ++latest;
  const html = await (await ask(`/new?${choices}`))?.text();
  if (!html || asked !== latest) return;
  const wanted = new DOMParser().parseFromString(html, "text/html").getElementById("new");
  morph(form, wanted.innerHTML);
  form.players.value = wanted.players.value;
  askForName();
  host.setAddress(`/new?${choices}`);
});
