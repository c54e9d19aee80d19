// A discard tray, from the side. It would be full with the whole shoe in it.

import { svg } from "./dom.js";

const [FLOOR, DEPTH] = [116, 108];

/**
 * Its height is the CSS property --tray. With `marked`, a line shows each whole deck.
 * @param {{discards: number, size: number, deck_size: number}} tray In cards.
 * @param {boolean} [marked]
 */
export function trayPicture({ discards, size, deck_size }, marked = false) {
  /** @param {number} cards */
  const level = (cards) => FLOOR - (DEPTH * cards) / size;
  const top = level(discards);
  let [edges, marks] = ["", ""];
  for (let y = FLOOR - 2; y > top; y -= 2) edges += `M10 ${y}h50`;
  for (let cards = deck_size; cards <= size; cards += deck_size) marks += `M5 ${level(cards)}h60`;
  return svg(
    "svg",
    { class: "tray-picture", viewBox: "0 0 70 124", "aria-hidden": true },
    svg("path", { class: "glass", d: `M5 ${FLOOR - DEPTH}V${FLOOR}H65V${FLOOR - DEPTH}Z` }),
    svg("path", { class: "pack", d: `M10 ${FLOOR}V${top}H60V${FLOOR}Z` }),
    svg("path", { class: "edges", d: edges || null }),
    discards > 0 && svg("path", { class: "top-card", d: `M10 ${top}h50` }),
    marked && svg("path", { class: "marks", d: marks }),
    svg("rect", { class: "base", x: 1, y: FLOOR, width: 68, height: 7, rx: 2 }),
  );
}
