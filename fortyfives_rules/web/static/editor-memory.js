// What the browser remembers of the editor: the draft, those before it, and a form left open.

const KEY = "fortyfives-rules";
const MOST_UNDOS = 30;

export const memory = { draft: "", earlier: [], form: null };

export function recall() {
  try {
    Object.assign(memory, JSON.parse(localStorage.getItem(KEY)));
  } catch {
    // Storage is turned off, so the draft lasts as long as the page.
  }
}

// False if nothing could be stored.
export function remember(changes) {
  Object.assign(memory, changes);
  const earlier = memory.earlier.slice(-MOST_UNDOS);
  for (const kept of [earlier, earlier.slice(-1), []]) {
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...memory, earlier: kept }));
      return true;
    } catch {
      // It may fit with less to undo.
    }
  }
  return false;
}

export function onChangeElsewhere(redraw) {
  addEventListener("storage", ({ key }) => {
    if (key !== KEY) return;
    const { draft } = memory;
    recall();
    if (memory.draft !== draft) redraw();
  });
}
