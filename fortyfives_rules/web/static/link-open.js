import { host } from "./host.js";
import { morph } from "./morph.js";
import { request } from "./talk.js";

async function draw(response) {
  morph(document.getElementById("sent"), await response.text());
  (document.getElementById("kept") ?? document.getElementById("game-name")).focus();
}

async function openFragment() {
  const link = host.address.hash;
  if (!link) return;
  const [form, fault] = ["paste", "fault"].map((id) => document.getElementById(id));
  form.hidden = true;
  const response = await request("/link", new URLSearchParams({ link }));
  if (response?.ok) return draw(response);
  fault.textContent = response ? await response.text() : host.noAnswer;
  form.hidden = fault.hidden = false;
}

document.addEventListener("sent", ({ detail }) => draw(detail.response));
addEventListener("hashchange", () => location.reload());
openFragment();
