// A piece of felt that says where to begin, beside a few cards.

import { card } from "./card.js";
import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {string} words
 * @param {string[]} cards
 * @param {...import("./dom.js").Child} ways Buttons, and anything that goes over them.
 */
export function invitation(title, words, cards, ...ways) {
  return h(
    "section",
    { class: "felt invitation" },
    h("div", { class: "cards", "aria-hidden": true }, cards.map(card)),
    h("div", null, h("h2", null, title), h("p", null, words), h("div", { class: "row" }, ...ways)),
  );
}
