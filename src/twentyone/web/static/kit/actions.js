// The buttons that play a hand. Each keeps its place, whether or not it may be pressed.

import { button, enable } from "./controls.js";
import { h } from "./dom.js";
import { onKeys } from "./keys.js";

/** An action, alone or with the words for its button. @typedef {string | {action: string, label: string}} Offer */

/** @type {Record<string, {label: string, key: string, does: string}>} */
export const ACTIONS = {
  double: { label: "Double", key: "D", does: "Double the bet, and take one card" },
  split: { label: "Split", key: "P", does: "Play the pair as two hands" },
  surrender: { label: "Surrender", key: "R", does: "Give up, and keep half the bet" },
  hit: { label: "Hit", key: "H", does: "Take another card" },
  stand: { label: "Stand", key: "S", does: "Take no more cards" },
  insure: { label: "Insurance", key: "I", does: "Bet that the dealer has blackjack" },
  decline: { label: "No insurance", key: "N", does: "Turn it down, and play the hand" },
};
/** A second tap that comes sooner than this was not meant. */
export const DOUBLE_TAP_MS = 350;

/**
 * `show(offers)` says what may be done now; after a press nothing may, until the next `show`.
 * `element` is made of the rows `minor`, `major` and `question`, which a screen may rearrange.
 * @param {(action: string) => void} onAction
 * @param {AbortSignal} signal Ends the keys.
 */
export function actionBar(onAction, signal) {
  /** @type {Set<string>} */
  let offered = new Set();
  let resting = false;

  /** @param {string} action @param {boolean} tapped */
  function press(action, tapped) {
    if (!offered.has(action)) return;
    offered = new Set();
    resting = tapped;
    if (tapped) setTimeout(wake, DOUBLE_TAP_MS);
    light();
    onAction(action);
  }
  function wake() {
    resting = false;
    light();
  }
  function light() {
    for (const action in buttons) enable(buttons[action], !resting && offered.has(action));
  }

  /** @type {Record<string, HTMLElement>} */
  const buttons = {};
  for (const [action, { label, key, does }] of Object.entries(ACTIONS)) {
    const onclick = () => press(action, true);
    buttons[action] = button(label, { class: `action ${action}`, key, title: does, onclick });
    onKeys({ [key.toLowerCase()]: () => press(action, false) }, signal);
  }
  const minor = h(
    "div",
    { class: "action-row minor" },
    buttons.double,
    buttons.split,
    buttons.surrender,
  );
  const major = h("div", { class: "action-row major" }, buttons.hit, buttons.stand);
  const question = h("div", { class: "action-row question" }, buttons.insure, buttons.decline);
  const element = h(
    "div",
    { class: "actions", role: "group", "aria-label": "Your play" },
    minor,
    major,
    question,
  );

  /** @param {Offer[]} offers */
  function show(offers) {
    const labels = new Map(
      offers.map((o) => (typeof o === "string" ? [o, ""] : [o.action, o.label])),
    );
    offered = new Set(labels.keys());
    const asked = offered.has("decline");
    if (asked && !offered.has("insure") && !labels.get("decline")) labels.set("decline", "Play on");
    for (const action in buttons) {
      buttons[action].children[0].textContent = labels.get(action) || ACTIONS[action].label;
    }
    const hadFocus = question.contains(document.activeElement);
    question.hidden = !asked;
    buttons.insure.hidden = !offered.has("insure");
    if (hadFocus && !asked) buttons.hit.focus({ preventScroll: true });
    light();
  }
  show([]);
  return { element, minor, major, question, buttons, show };
}
