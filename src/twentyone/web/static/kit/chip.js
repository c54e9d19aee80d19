// Casino chips. Their width is the CSS property --chip.

import { h, svg } from "./dom.js";
import { compact, money } from "./format.js";

export const CHIPS = [1, 5, 25, 100, 500, 1000];
const TALLEST_STACK = 5;

/**
 * One of `CHIPS`, or "free" for the marker that stands for a free bet.
 * @param {number | "free"} value
 * @param {string} [text]
 */
export function chip(value, text = value === "free" ? "FREE" : compact(value)) {
  return svg(
    "svg",
    { class: `chip chip-${value}`, viewBox: "-50 -50 100 100", "aria-hidden": true },
    svg("circle", { class: "clay", r: 48 }),
    svg("circle", { class: "spots", r: 42, pathLength: 48 }),
    svg("circle", { class: "inlay", r: 31 }),
    svg(
      "text",
      { y: "0.35em", "font-size": text.length > 3 ? 20 : text.length > 2 ? 28 : 35 },
      text,
    ),
  );
}

/**
 * A bet: the chips that make it up, and its amount. `free` of it is the house's money.
 * @param {number} amount
 * @param {number} [free]
 */
export function chipStack(amount, free = 0) {
  const real = amount - free;
  const pile = [];
  let left = Math.ceil(real);
  for (const value of CHIPS.toReversed()) {
    for (; left >= value && pile.length < TALLEST_STACK; left -= value) pile.push(value);
  }
  const chips = pile.map((value, at) => h("span", { style: { "--at": at } }, chip(value)));
  const words = [real > 0 && money(real), free > 0 && `${money(free)} free`].filter(Boolean);
  return h(
    "span",
    { class: "stake" },
    real > 0 && h("span", { class: "pile" }, chips),
    free > 0 && h("span", { class: "pile" }, h("span", null, chip("free"))),
    h("span", { class: "stake-amount" }, words.join(" + ")),
  );
}
