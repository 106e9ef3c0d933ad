import { isOurs } from "./talk.js";

const RETRY_MS = 1000;
const status = document.getElementById("status");
const review = document.getElementById("review");
const working = status.textContent;

// Gives null if the server does not answer, as while it is being restarted.
async function askForReview() {
  try {
    const response = await fetch(`${location.pathname}/body`);
    return isOurs(response) ? { code: response.status, text: await response.text() } : null;
  } catch {
    return null;
  }
}

function showSoFar({ share, hands }) {
  review.querySelector("progress").value = share;
  for (const text of hands.slice(review.querySelectorAll("p").length)) {
    review.appendChild(document.createElement("p")).textContent = text;
  }
}

let answer = await askForReview();
while (!answer || answer.code === 202) {
  const said = answer ? working : "Not connected. Trying again …";
  if (status.textContent !== said) status.textContent = said;
  if (answer) showSoFar(JSON.parse(answer.text));
  else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  answer = await askForReview();
}
const isReady = answer.code === 200;
review.innerHTML = isReady ? answer.text : "";
scrollTo(0, 0); // The reader may have scrolled down the hands that this replaces.
status.textContent = isReady ? "The review is ready." : answer.text;
status.className = isReady ? "unseen" : "note bad";
document.dispatchEvent(new Event("drawn"));
