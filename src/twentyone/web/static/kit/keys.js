// Single keys as shortcuts.

import { preference } from "./preferences.js";

const TYPED_IN = "input:not([type=checkbox], [type=radio]), select, textarea";
const PRESSED = "a, button, summary, input";

/**
 * Calls a function for each key, named as in `KeyboardEvent.key` but in lower case. A key is left
 * alone while it is held, while a dialog is open, and where the focused control has a use for it.
 * @param {Record<string, () => unknown>} actions
 * @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const key = event.key?.toLowerCase();
    if (!Object.hasOwn(actions, key) || event.repeat || preference("keys") === "off") return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = /** @type {HTMLElement} */ (event.target);
    if (document.querySelector("dialog[open]") || target.matches(TYPED_IN)) return;
    const presses = key === "enter" || key === " ";
    if (presses && target.matches(PRESSED) && target.ariaDisabled !== "true") return;
    event.preventDefault();
    actions[key]();
  }
  document.addEventListener("keydown", pressed, { signal });
}
