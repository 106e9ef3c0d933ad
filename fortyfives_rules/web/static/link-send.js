import { host } from "./host.js";
import { tell } from "./talk.js";

const [game, link, share, copy] = ["game", "link", "share", "copy"].map((id) =>
  document.getElementById(id),
);

game.addEventListener("change", () =>
  host.go(`/send?${new URLSearchParams({ game: game.value })}`, { replace: true }),
);
link.addEventListener("focus", () => link.select());

// A plain-HTTP address has neither.
share.hidden = !navigator.share;
copy.hidden = !navigator.clipboard;
// It also fails when the person thinks better of it, which needs no word.
share.addEventListener("click", () =>
  navigator.share({ title: link.dataset.name, url: link.value }).catch(() => {}),
);
copy.addEventListener("click", () =>
  navigator.clipboard.writeText(link.value).then(
    () => tell("The link is copied. Paste it into a message."),
    () => tell("It could not be copied. Hold a finger on the link, and choose Copy."),
  ),
);
