// Redraws part of a page, keeping every element that is still there. So focus, typing and ticks
// survive, only what is new is animated, and a screen reader is told only what changed.

export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
  document.dispatchEvent(new Event("drawn"));
}

function morphChildren(parent, wanted) {
  const spare = [...parent.childNodes];
  const pairs = [...wanted.childNodes].map((node) => {
    const place = spare.findIndex((old) => old.nodeName === node.nodeName && old.id === node.id);
    return [node, place < 0 ? null : spare.splice(place, 1)[0]];
  });
  for (const old of spare) old.remove();
  let next = parent.firstChild;
  for (const [node, old] of pairs) {
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (old) morphNode(old, node);
  }
}

function morphNode(old, node) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== node.data) old.data = node.data;
    return;
  }
  for (const { name } of [...old.attributes]) {
    // Whether a <details> is open is the person's choice.
    if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, node);
}
