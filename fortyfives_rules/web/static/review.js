const status = document.getElementById("status");
const review = document.getElementById("review");

try {
  let response = await fetch(`${location.pathname}/body`);
  while (response.status === 202) {
    review.querySelector("progress").value = Number(await response.text());
    response = await fetch(`${location.pathname}/body`);
  }
  const text = await response.text();
  review.innerHTML = response.ok ? text : "";
  status.textContent = response.ok ? "The review is ready." : text;
  status.className = response.ok ? "unseen" : "note bad";
} catch {
  status.textContent = "The host’s computer is not answering. Reload this page to try again.";
}
