import { morph } from "./morph.js";
import { ask } from "./talk.js";

document.addEventListener("change", async ({ target }) => {
  const [file] = target.files ?? [];
  if (!file) return;
  const response = await ask(
    `/backup/bring-back?${new URLSearchParams({ name: file.name })}`,
    file,
  );
  target.value = "";
  if (!response) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  morph(document.querySelector("main"), page.querySelector("main").innerHTML);
  document.getElementById("brought").focus();
});
