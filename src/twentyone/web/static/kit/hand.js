// A hand: its cards fanned out, what it is worth, its bet and how it ended.

import { card } from "./card.js";
import { chipStack } from "./chip.js";
import { fill, h, set } from "./dom.js";
import { capital } from "./format.js";
import { motionAllowed } from "./preferences.js";

/** @import { Hand } from "./replies.js" */

const EASE = "cubic-bezier(.2, .8, .25, 1)";

/** @param {Hand} shown */
export function hand(shown) {
  const parts = ["cards", "hand-label", "hand-stake", "hand-result"];
  const element = h(
    "div",
    { role: "group" },
    parts.map((part) => h("div", { class: part })),
  );
  return showHand(element, shown, false);
}

/**
 * Brings an element that `hand` made up to date. New cards slide in, from the element `from` if
 * there is one, and a card that was face down turns over. With `false`, nothing moves.
 * @param {HTMLElement} element
 * @param {Hand} shown
 * @param {Element | boolean} [from]
 */
export function showHand(element, shown, from = true) {
  const [cards, label, stake, result] = element.children;
  set(element, {
    class: ["hand", shown.active && "active"],
    "aria-label": shown.name ?? "Hand",
    "aria-current": shown.active || null,
    "data-sign": shown.net == null ? null : Math.sign(shown.net),
  });
  fill(label, capital(shown.label ?? "") || null);
  const chips = shown.stake ? chipStack(shown.stake, shown.free) : null;
  if (stake.textContent !== (chips?.textContent ?? "")) fill(stake, chips);
  if (result.textContent !== (shown.result ?? "")) fill(result, shown.result || null);
  set(/** @type {HTMLElement} */ (cards), { style: { "--covered": shown.cards.length - 1 } });
  while (cards.children.length > shown.cards.length) cards.lastElementChild?.remove();
  shown.cards.forEach((code, at) => {
    const old = cards.children[at];
    const was = old?.getAttribute("data-card");
    if (was === (code ?? "")) return;
    const drawn = card(code);
    if (old) old.replaceWith(drawn);
    else cards.append(drawn);
    if (!from || !motionAllowed()) return;
    if (was === "") turn(drawn);
    else slide(drawn, from);
  });
  return element;
}

/** @param {Element} drawn */
function turn(drawn) {
  const edgeOn = "perspective(500px) rotateY(90deg) scale(1.12)";
  drawn.animate({ transform: [edgeOn, "none"] }, { duration: 340, easing: EASE });
}

/** @param {Element} drawn @param {Element | true} from */
function slide(drawn, from) {
  const end = drawn.getBoundingClientRect();
  const start = from === true ? { x: end.x + 30, y: end.y - 50 } : from.getBoundingClientRect();
  const away = `translate(${start.x - end.x}px, ${start.y - end.y}px) rotate(-24deg) scale(.7)`;
  drawn.animate(
    { transform: [away, "none"], opacity: [0, 1, 1, 1] },
    { duration: 380, easing: EASE },
  );
}

/**
 * Makes an element hold just these hands, keeping those that it has.
 * @param {HTMLElement} parent
 * @param {Hand[]} hands
 * @param {Element | boolean} [from] As for `showHand`.
 */
export function showHands(parent, hands, from = true) {
  set(parent, { style: { "--hands": hands.length } });
  while (parent.children.length > hands.length) parent.lastElementChild?.remove();
  // A split puts its new hand next to the one in play, and leaves the later ones as they are.
  const split = parent.children[hands.findIndex((shown) => shown.active)];
  if (hands.length === parent.children.length + 1) split?.after(hand({ cards: [] }));
  while (parent.children.length < hands.length) parent.append(hand({ cards: [] }));
  const first = hands.findIndex((_, at) => areSwitched(parent, hands, at));
  const pair = first < 0 ? [] : [first, first + 1];
  hands.forEach((shown, at) =>
    showHand(/** @type {HTMLElement} */ (parent.children[at]), shown, !pair.includes(at) && from),
  );
  if (from && motionAllowed()) trade(pair.map((at) => cardsOf(parent, at)[1]));
}

/** @param {Element} parent @param {number} at */
function cardsOf(parent, at) {
  return [...(parent.children[at]?.firstElementChild?.children ?? [])];
}

/**
 * Whether this hand and the next are those on show, with their second cards traded.
 * @param {Element} parent
 * @param {Hand[]} hands
 * @param {number} at
 */
function areSwitched(parent, hands, at) {
  const [[a, b], [c, d]] = [at, at + 1].map((one) =>
    cardsOf(parent, one).map((drawn) => drawn.getAttribute("data-card")),
  );
  return b !== d && `${hands[at].cards} ${hands[at + 1]?.cards}` === `${a},${d} ${c},${b}`;
}

/** Each of two cards comes from the other's place, one over and one under. @param {Element[]} both */
function trade(both) {
  const places = both.map((drawn) => drawn.getBoundingClientRect());
  both.forEach((drawn, at) => {
    const [here, there] = [places[at], places[1 - at]];
    const [x, y, lift] = [there.x - here.x, there.y - here.y, (at ? -0.3 : 0.3) * here.height];
    const path = [`translate(${x}px, ${y}px)`, `translate(${x / 2}px, ${y / 2 + lift}px)`, "none"];
    drawn.animate({ transform: path }, { duration: 520, easing: "ease-in-out" });
  });
}
