import { morph } from "./morph.js";
import { isOurs } from "./talk.js";

const EVERY_MS = 3000;

// So that a guest who comes in first sees the table when it is set up.
setInterval(async () => {
  if (document.hidden) return;
  const response = await fetch("/tables").catch(() => null);
  if (response?.ok && isOurs(response))
    morph(document.getElementById("tables"), await response.text());
}, EVERY_MS);
