// The discard tray, which a counter judges by eye, and the shoe.

import { announce } from "../../kit/announce.js";
import { card } from "../../kit/card.js";
import { fill, h, set, svg } from "../../kit/dom.js";
import { number } from "../../kit/format.js";

const [FLOOR, DEPTH] = [116, 108];
const SHOWN_MS = 4000;

/** It would be full with the whole shoe in it. A tap measures it, for a moment. */
export function discardTray() {
  const picture = svg("svg", { viewBox: "0 0 70 124", "aria-hidden": true });
  const caption = h("span", { class: "tray-caption" }, "Discards");
  const element = h(
    "button",
    { type: "button", class: "tray", title: "Tap to measure it", onclick: measure },
    picture,
    caption,
  );
  let measured = "";
  let hiding = 0;

  function measure() {
    element.classList.add("measured");
    fill(caption, measured);
    announce(`${measured} in the discard tray.`);
    clearTimeout(hiding);
    hiding = setTimeout(() => {
      element.classList.remove("measured");
      fill(caption, "Discards");
    }, SHOWN_MS);
  }

  /** @param {import("./view.js").Tray | null} tray */
  function show(tray) {
    set(element, { style: { visibility: tray?.cut ? "visible" : "hidden" } });
    if (!tray) return;
    measured = `${number(tray.discards / tray.deck_size, 1)} decks`;
    /** @param {number} cards */
    const level = (cards) => FLOOR - (DEPTH * cards) / tray.size;
    const top = level(tray.discards);
    let [edges, marks] = ["", ""];
    for (let y = FLOOR - 2; y > top; y -= 2) edges += `M10 ${y}h50`;
    for (let cards = tray.deck_size; cards <= tray.size; cards += tray.deck_size)
      marks += `M5 ${level(cards)}h60`;
    fill(
      picture,
      svg("path", { class: "glass", d: `M5 ${FLOOR - DEPTH}V${FLOOR}H65V${FLOOR - DEPTH}Z` }),
      svg("path", { class: "pack", d: `M10 ${FLOOR}V${top}H60V${FLOOR}Z` }),
      svg("path", { class: "edges", d: edges || null }),
      tray.discards > 0 && svg("path", { class: "top-card", d: `M10 ${top}h50` }),
      svg("path", { class: "marks", d: marks }),
      svg("rect", { class: "base", x: 1, y: FLOOR, width: 68, height: 7, rx: 2 }),
    );
  }

  return { element, show };
}

export function shoe() {
  return h("div", { class: "shoe", "aria-hidden": true }, card(null));
}
