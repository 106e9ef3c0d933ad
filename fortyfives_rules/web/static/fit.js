// Makes room for large text. The page's text is the size that the person asked for, and a word is
// made smaller only if it would otherwise be cut or broken.

const NAMES = ".who, .whole, .plate";
const WHOLE = `${NAMES}, h1, h2, h3, legend, summary, button:not(.card), .button, .entry`;
const BOXED = ".plate, .plate .who";
const FEWEST_EMS = 17; // Across the screen's shorter side. With fewer, the text counts as large.
const SMALLEST_NAME = 0.028; // Of that side.
const SMALLEST_LABEL = 0.6; // Of its own size.
const STEP = 0.92;
const root = document.documentElement;

export const sizeOf = (element) => Number.parseFloat(getComputedStyle(element).fontSize);
const shorterSide = () => Math.min(innerWidth, innerHeight);

function overflows(element) {
  if (element.scrollWidth > element.clientWidth) return true;
  // A letter's tail may hang below a line that is set close.
  return (
    element.matches(BOXED) && element.scrollHeight > element.clientHeight + sizeOf(element) / 6
  );
}

export function fitWords(within) {
  let elements = [...within.querySelectorAll(WHOLE)];
  for (const { style } of elements) Object.assign(style, { fontSize: "", overflowWrap: "normal" });
  elements = elements.filter((element) => element.clientWidth > 1);
  const leastName = Math.min(10, SMALLEST_NAME * shorterSide());
  const least = elements.map((it) => (it.matches(NAMES) ? leastName : sizeOf(it) * SMALLEST_LABEL));
  for (;;) {
    const sizes = elements.map((element) => (overflows(element) ? sizeOf(element) * STEP : 0));
    if (sizes.every((size, place) => size < least[place])) break;
    // In ems, so that a name still follows the plate that it is on.
    const ems = elements.map(
      (it, place) => sizes[place] && sizes[place] / sizeOf(it.parentElement),
    );
    elements.forEach((element, place) => {
      if (sizes[place] >= least[place]) element.style.fontSize = `${ems[place]}em`;
    });
  }
  for (const element of elements.filter(overflows)) {
    element.style.overflowWrap = "anywhere";
    if (!element.matches(NAMES)) element.style.fontSize = "";
  }
}

// A table of figures that is too wide becomes a list.
function fitTables() {
  for (const box of document.querySelectorAll(".wide")) {
    box.classList.remove("stacked");
    box.classList.toggle("stacked", overflows(box));
  }
}

export function fit() {
  // A phone's keyboard takes height from the page, and must not rearrange it.
  const isTyping = document.activeElement?.matches("input:not([type]), textarea");
  if (!isTyping) root.classList.toggle("large-text", shorterSide() < FEWEST_EMS * sizeOf(root));
  fitTables();
  fitWords(document.body);
  document.dispatchEvent(new Event("fitted"));
}

addEventListener("resize", fit);
document.addEventListener("drawn", fit);
document.addEventListener("toggle", fit, true);
// This sees a change of text size, and is called once at the start.
new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.getElementById("one-em"));
