// The buttons that play a hand. Each keeps its place, whether or not it may be pressed.

import { button, enable } from "./controls.js";
import { fill, h, set } from "./dom.js";
import { money } from "./format.js";
import { onKeys } from "./keys.js";

/** @import { Offer } from "./replies.js" */

/** @type {Record<string, {label: string, key: string}>} */
const ACTIONS = {
  double: { label: "Double", key: "D" },
  split: { label: "Split", key: "P" },
  surrender: { label: "Surrender", key: "R" },
  hit: { label: "Hit", key: "H" },
  stand: { label: "Stand", key: "S" },
  insure: { label: "Insurance", key: "I" },
  decline: { label: "No insurance", key: "N" },
  switch: { label: "Switch", key: "W" },
  keep: { label: "Keep", key: "K" },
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
  /** @type {Offer[]} */
  let inGame = [];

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
    enable(giveUp, !resting && offered.has("surrender"));
  }

  /** @type {Record<string, HTMLElement>} */
  const buttons = {};
  for (const [action, { label, key }] of Object.entries(ACTIONS)) {
    const onclick = () => press(action, true);
    buttons[action] = button(label, { class: `action ${action}`, key, onclick });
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
  /** Early surrender is a question, and so its button stands beside the other answer. */
  const giveUp = button("Surrender", { key: "R", onclick: () => press("surrender", true) });
  const answers = [buttons.insure, giveUp, buttons.decline, buttons.switch, buttons.keep];
  const question = h("div", { class: "action-row question" }, answers);
  const element = h(
    "div",
    { class: "actions", role: "group", "aria-label": "Your play" },
    minor,
    major,
    question,
  );

  /** Leaves out the buttons of the plays that a game lacks. @param {Offer[]} plays */
  function keepTo(plays) {
    inGame = plays;
    for (const action of ["double", "split", "surrender"])
      buttons[action].hidden = !plays.some((play) => play.action === action);
  }

  /**
   * @param {Offer[]} offers
   * @param {Record<string, number>} [unaffordable] The cost of each play that is off for want of it.
   */
  function show(offers, unaffordable = {}) {
    offered = new Set(offers.map((offer) => offer.action));
    const asked = offered.has("decline") || offered.has("keep");
    for (const action in buttons) {
      const offer = [...offers, ...inGame].find((one) => one.action === action);
      const cost = unaffordable[action];
      const needs = cost ? money(cost) : offered.has("hit") && offer?.needs;
      const lack = needs ? h("small", { class: "lack" }, ` needs ${needs}`) : null;
      fill(buttons[action].children[0], (offer ?? ACTIONS[action]).label, lack);
      set(buttons[action], { title: offer?.meaning });
    }
    const hadFocus = question.contains(document.activeElement);
    question.hidden = !asked;
    for (const action of ["insure", "decline", "switch", "keep"])
      buttons[action].hidden = !offered.has(action);
    giveUp.hidden = !offered.has("surrender");
    buttons.surrender.style.visibility = asked && !giveUp.hidden ? "hidden" : "";
    if (hadFocus && !asked) buttons.hit.focus({ preventScroll: true });
    light();
  }
  show([]);
  return { element, minor, major, question, buttons, keepTo, show };
}
