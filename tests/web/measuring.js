// Measuring a page, for what large text can do to it. See measuring.py.

window.measuring = {
// Whatever a person would see cut, broken in two, or off the side of the screen.
textFaults: (words) => {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page slides sideways");
  const within = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const isShown = (it) => it.checkVisibility() && !it.closest(".unseen, svg, select, textarea");
  for (const each of [within, ...within.querySelectorAll("*")].filter(isShown)) {
    const slides = /auto|scroll/.test(getComputedStyle(each).overflowX) && !each.matches("input");
    if (slides && each.scrollWidth > each.clientWidth + 1) faults.push(`slides: ${each.outerHTML.slice(0, 80)}`);
  }
  const wanted = new RegExp(["[-+]?[0-9]+", ...words].join("|"), "g");
  const texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, holders = [];
    for (let it = node.parentElement; it !== document.body; it = it.parentElement) holders.push(it);
    const styles = holders.map((it) => getComputedStyle(it));
    if (!isShown(node.parentElement) || styles.some((it) => it.clipPath !== "none")) continue;
    const boxes = holders
      .filter((it, n) => styles[n].overflowX !== "visible" || it.matches("button, .plate, .scores li"))
      .map((it) => it.getBoundingClientRect());
    for (const found of node.data.matchAll(wanted)) {
      const range = new Range();
      range.setStart(node, found.index);
      range.setEnd(node, found.index + found[0].length);
      const [word, ...rest] = [...range.getClientRects()].filter((it) => it.width);
      const isOutside = (box) => word.left < box.left - 1 || word.right > box.right + 1;
      if (rest.some((it) => Math.abs(it.top - word.top) > 2)) faults.push(`broken: ${found[0]} in ${node.data.slice(0, 60)}`);
      else if (word && [{ left: 0, right: innerWidth }, ...boxes].some(isOutside)) faults.push(`cut: ${found[0]} in ${node.data.slice(0, 60)}`);
    }
  }
  return faults;
},
tableFaults: () => {
  const faults = [], all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  if (document.documentElement.scrollHeight > innerHeight + 1) faults.push("the page scrolls");
  const parts = all(".bar button, .timer, .scores li, .facts, .plate, li .laid, #question, #about, #choices > *, #hand li");
  const boxes = parts.map((it) => it.getBoundingClientRect());
  const name = (n) => parts[n].id || parts[n].className || parts[n].textContent;
  const isOval = !document.querySelector(".columns");
  boxes.forEach((box, n) => {
    if (box.top < -1 || box.bottom > innerHeight + 1) faults.push(`out of sight: ${name(n)}`);
    boxes.slice(0, n).forEach((other, m) => {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      const mayTouch = isOval && parts[n].closest("#felt") && parts[m].closest("#felt");
      if (across > 2 && down > 2 && !mayTouch) faults.push(`${name(n)} covers ${name(m)}`);
    });
  });
  if (document.querySelectorAll("#felt li .laid").length > all("#felt li .laid").length) faults.push("the trick is hidden");
  return faults;
},
settled: async () => {
  for (const _ of "123") await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map((it) => it.finished));
}
};
