// A discard tray, to be judged by eye. The whole shoe would fill it.

import { svg } from "./dom.js";

const [FLOOR, DEPTH, LEFT, WIDTH, SLANT] = [222, 200, 22, 104, 16];

/**
 * Its height is the CSS property --tray. With `measured`, a line marks each whole deck.
 * @param {{discards: number, size: number, deck_size: number}} tray In cards.
 * @param {boolean} [measured]
 */
export function trayPicture({ discards, size, deck_size }, measured = false) {
  /** @param {number} cards */
  const level = (cards) => FLOOR - (DEPTH * cards) / size;
  const [top, rim, right] = [level(discards), level(size), LEFT + WIDTH];
  /** @param {number} y */
  const side = (y) => `M${right} ${FLOOR}l${SLANT} -${SLANT}V${y - SLANT}L${right} ${y}Z`;
  /** @param {number} y */
  const lid = (y) => `M${LEFT} ${y}h${WIDTH}l${SLANT} -${SLANT}h-${WIDTH}Z`;
  /** @param {string} part @param {string} d */
  const path = (part, d) => svg("path", { class: part, d: d || null });
  let edges = "";
  for (let y = FLOOR - 2; y > top; y -= 2) edges += `M${LEFT} ${y}h${WIDTH}l${SLANT} -${SLANT}`;
  const marks = Array.from({ length: measured ? size / deck_size : 0 }, (_, below) => {
    const y = level((below + 1) * deck_size);
    return [
      path("deck-mark", `M${LEFT - 4} ${y}h${WIDTH + 4}`),
      svg("text", { x: LEFT - 7, y: y + 4, "text-anchor": "end" }, below + 1),
    ];
  });
  const label = `A discard tray that is about ${5 * Math.round((20 * discards) / size)}% full`;
  const foot = SLANT + 4;
  return svg(
    "svg",
    { class: "tray-picture", viewBox: "0 0 164 232", role: "img", "aria-label": label },
    path("glass", `M${LEFT + SLANT} ${rim - SLANT}h${WIDTH}v${DEPTH}h-${WIDTH}Z`),
    path("base", `M${LEFT - 6} ${FLOOR + 8}v-8l${foot} -${foot}h${WIDTH + 10}v8l-${foot} ${foot}Z`),
    discards > 0 && [
      path("pack", `M${LEFT} ${FLOOR}V${top}H${right}V${FLOOR}Z`),
      path("pack shaded", side(top)),
      path("edges", edges),
      path("back", lid(top)),
    ],
    path("glass", `${side(rim)}M${LEFT} ${rim}h${WIDTH}v${DEPTH}h-${WIDTH}Z`),
    path("rim", lid(rim)),
    marks,
  );
}
