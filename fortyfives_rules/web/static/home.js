import { host } from "./host.js";
import { morph } from "./morph.js";
import { isOurs } from "./talk.js";

const EVERY_MS = 3000;

// So that a guest who comes in first sees the table when it is set up.
async function showTables() {
  if (document.hidden) return;
  const response = await fetch("/tables").catch(() => null);
  if (response?.ok && isOurs(response))
    morph(document.getElementById("tables"), await response.text());
}

function openAnyRules() {
  const { hash } = host.address;
  if (hash.startsWith("#rules=")) host.go(`/link${hash}`, { replace: true });
}

function showStatus({ hasUpdate, mayBeCleared, offline }) {
  document.getElementById("update").hidden = !hasUpdate;
  document.getElementById("not-kept").hidden = !mayBeCleared;
  document.getElementById("offline").textContent = offline;
}

if (host.followStatus) {
  host.followStatus(showStatus);
  document.querySelector("#update button").addEventListener("click", host.takeUpdate);
} else {
  setInterval(showTables, EVERY_MS);
  addEventListener("hashchange", openAnyRules);
  openAnyRules();
}
