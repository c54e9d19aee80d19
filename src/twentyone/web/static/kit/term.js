// A word that explains itself where it stands.

import { announce } from "./announce.js";
import { h } from "./dom.js";

const MARGIN = 8;

/** @param {string} word @param {string} meaning */
export function term(word, meaning) {
  const tip = h("span", { class: "tip", popover: "auto" }, meaning);
  const opener = h("button", { type: "button", class: "term" }, word);
  opener.popoverTargetElement = tip;
  tip.addEventListener("toggle", () => {
    const open = tip.matches(":popover-open");
    tip.classList.toggle("placed", open);
    if (!open) return;
    place(tip, opener.getBoundingClientRect());
    announce(meaning);
    addEventListener("scroll", () => tip.hidePopover(), { once: true, capture: true });
  });
  return h("span", null, opener, tip);
}

/** Over the word if there is room, and always inside the window.
 * @param {HTMLElement} tip
 * @param {DOMRect} word
 */
function place(tip, word) {
  const { offsetWidth: width, offsetHeight: height } = tip;
  const centred = word.left + (word.width - width) / 2;
  const above = word.top - height - MARGIN;
  tip.style.left = `${Math.max(MARGIN, Math.min(centred, innerWidth - width - MARGIN))}px`;
  tip.style.top = `${above > MARGIN ? above : word.bottom + MARGIN}px`;
}
