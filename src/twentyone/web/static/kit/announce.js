// Telling the user what has just happened.

import { find, h } from "./dom.js";

const LINES_KEPT = 12;
const TOAST_MS = 5000;

/** Has a screen reader say something, after whatever it is saying. @param {string} text */
export function announce(text) {
  if (!text) return;
  const log = find("dialog[open] .spoken") ?? find("#spoken"); // A dialog silences the page.
  log.append(h("p", null, text));
  while (log.children.length > LINES_KEPT) log.firstElementChild?.remove();
}

/** Shows and says a short message, which goes by itself. @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const message = h("p", { class: "toast", role: "alert", popover: "manual" }, text);
  find(".banners").append(message);
  message.showPopover();
  setTimeout(() => message.remove(), TOAST_MS);
}
