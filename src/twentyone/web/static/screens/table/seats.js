// The players' hands. However many there are, their cards shrink until all are in sight.

import { fill, h, set } from "../../kit/dom.js";
import { showHands } from "../../kit/hand.js";

/** @import { Seat } from "./view.js" */

const SMALLEST = 0.34;
/** Cards shrink this far to keep the seats in their rows. */
const SMALLEST_IN_LINE = 0.5;
const [WIDE_FAN, CLOSE_FAN] = [0.52, 0.32];
/** Pixels to a hand. */
const ROOM_TO_FAN = 220;
const SHRINK = 0.94;

/** @param {Element} shoe Where cards come from. @param {AbortSignal} signal */
export function seating(shoe, signal) {
  const row = h("div", { class: "seats" });
  const element = h("div", { class: "seating" }, row);
  let size = 1;
  let fan = WIDE_FAN;

  /** Within a round the cards only shrink, so that they do not jump to and fro. */
  function fit(from = size) {
    for (size = from; ; size *= SHRINK) {
      set(row, {
        style: { "--fit": size, "--fan": fan },
        class: ["seats", size < 0.7 && "crowded"],
      });
      const fits = row.offsetHeight <= element.clientHeight;
      if ((fits && (size < SMALLEST_IN_LINE || inLine())) || size < SMALLEST) break;
    }
    row.classList.toggle("curved", inLine());
    // A window that is too small even for this scrolls.
    set(element, { tabindex: size < SMALLEST ? 0 : null });
  }

  function inLine() {
    const tops = [...row.children].map((seat) => /** @type {HTMLElement} */ (seat).offsetTop);
    return new Set(tops).size <= Number(getComputedStyle(row).getPropertyValue("--rows"));
  }

  const resizing = new ResizeObserver(() => fit(1));
  resizing.observe(element);
  signal.addEventListener("abort", () => resizing.disconnect());

  /** @param {Seat[]} seats @param {boolean} moving */
  function show(seats, moving) {
    if (row.children.length !== seats.length) {
      fill(
        row,
        seats.map(() => h("div", null, h("div", { class: "hands" }))),
      );
      size = 1;
    }
    seats.forEach((seat, at) => {
      const place = /** @type {HTMLElement} */ (row.children[at]);
      const hands = /** @type {HTMLElement} */ (place.firstElementChild);
      const fromMiddle = seats.length > 1 ? (2 * at) / (seats.length - 1) - 1 : 0;
      const curve = seats.length > 3 ? fromMiddle ** 2 : 0;
      const split = seat.hands.length > 1 && seats.length > 1;
      set(place, {
        class: ["seat", seat.own ? "own" : "other", split && "split"],
        style: { "--curve": curve },
      });
      showHands(hands, seat.hands, moving && shoe);
    });
    const hands = seats.flatMap((seat) => seat.hands).length;
    fan = hands > Math.max(1, element.clientWidth / ROOM_TO_FAN) ? CLOSE_FAN : WIDE_FAN;
    fit(moving ? size : 1);
    const active = /** @type {HTMLElement | null} */ (row.querySelector(".active"));
    if (size < SMALLEST) active?.scrollIntoView({ block: "nearest" });
  }

  return { element, show, clear: () => fill(row) };
}
