// A discard tray, large enough to judge. The whole shoe would fill it.

import { svg } from "../../kit/dom.js";

const [FLOOR, DEPTH, LEFT, WIDTH, SLANT] = [226, 200, 34, 104, 16];

/** @param {{full: number, decks: number}} tray @param {boolean} measured Marks each deck. */
export function largeTray({ full, decks }, measured) {
  const [top, rim, right] = [FLOOR - DEPTH * full, FLOOR - DEPTH, LEFT + WIDTH];
  /** @param {number} y */
  const side = (y) => `M${right} ${FLOOR}l${SLANT} -${SLANT}V${y - SLANT}L${right} ${y}Z`;
  /** @param {number} y */
  const lid = (y) => `M${LEFT} ${y}h${WIDTH}l${SLANT} -${SLANT}h-${WIDTH}Z`;
  let edges = "";
  for (let y = FLOOR - 2; y > top; y -= 2) edges += `M${LEFT} ${y}h${WIDTH}l${SLANT} -${SLANT}`;
  const marks = Array.from({ length: measured ? decks : 0 }, (_, below) => {
    const y = FLOOR - (DEPTH * (below + 1)) / decks;
    return [
      svg("path", { class: "deck-mark", d: `M${LEFT - 8} ${y}h${WIDTH + 8}` }),
      svg("text", { x: LEFT - 12, y: y + 4, "text-anchor": "end" }, below + 1),
    ];
  });
  const label = `A discard tray that is about ${5 * Math.round(20 * full)}% full`;
  return svg(
    "svg",
    { class: "big-tray", viewBox: "0 0 188 240", role: "img", "aria-label": label },
    svg("path", {
      class: "glass",
      d: `M${LEFT + SLANT} ${rim - SLANT}h${WIDTH}v${DEPTH}h-${WIDTH}Z`,
    }),
    svg("path", {
      class: "stand",
      d: `M${LEFT - 6} ${FLOOR + 8}v-8l${SLANT + 4} -${SLANT + 4}h${WIDTH + 10}v8l-${SLANT + 4} ${SLANT + 4}Z`,
    }),
    svg("path", { class: "pack", d: `M${LEFT} ${FLOOR}V${top}H${right}V${FLOOR}Z` }),
    svg("path", { class: "pack shaded", d: side(top) }),
    svg("path", { class: "edges", d: edges || null }),
    svg("path", { class: "back", d: lid(top) }),
    svg("path", { class: "glass", d: `${side(rim)}M${LEFT} ${rim}h${WIDTH}v${DEPTH}h-${WIDTH}Z` }),
    svg("path", { class: "rim", d: lid(rim) }),
    marks,
  );
}
