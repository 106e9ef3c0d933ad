// Asking the server, and telling the person.

const NO_ANSWER = "The host’s computer is not answering. Nothing is lost: try again in a moment.";
const LINGER_MS = 5000;
const READING_MS_A_LETTER = 70;
let fading;

export function tell(text) {
  const toast = document.getElementById("toast");
  toast.replaceChildren();
  clearTimeout(fading);
  if (!text) return;
  const note = document.createElement("p");
  note.textContent = text;
  // A dialog covers the page, and hides it from a screen reader.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.append(note);
  fading = setTimeout(() => note.remove(), LINGER_MS + text.length * READING_MS_A_LETTER);
}

// Gives the response, or tells the person why not and gives null. With a body, it is a POST.
export async function ask(address, body) {
  try {
    const response = await fetch(address, body === undefined ? {} : { method: "POST", body });
    if (response.ok) return response;
    tell(await response.text());
  } catch {
    tell(NO_ANSWER);
  }
  return null;
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

export function isSure(question) {
  const dialog = document.getElementById("sure");
  document.getElementById("sure-text").textContent = question;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
