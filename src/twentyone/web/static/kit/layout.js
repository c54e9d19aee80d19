// The parts that screens are laid out with. See also .stack, .row and .columns in layout.css.

import { messageOf } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icon.js";

/** @import { Child } from "./dom.js" */
/** @typedef {"right" | "wrong" | "hint" | "plain" | "warning"} Mood */

/**
 * A screen's title, with a line under it and any buttons beside it.
 * @param {string} title
 * @param {Child} [line]
 * @param {...Child} tools
 */
export function heading(title, line, ...tools) {
  return h(
    "div",
    { class: "heading" },
    h("div", null, h("h1", null, title), line ? h("p", null, line) : null),
    tools.length > 0 && h("div", { class: "row" }, ...tools),
  );
}

/** A raised box. @param {Child} title May be null. @param {...Child} children */
export function panel(title, ...children) {
  return h("section", { class: "panel stack" }, title ? h("h2", null, title) : null, ...children);
}

/**
 * One large figure. Put several in an element of class "stats".
 * @param {Child} label
 * @param {Child} value
 * @param {Child} [detail]
 */
export function stat(label, value, detail) {
  return h(
    "div",
    { class: "stat" },
    h("span", { class: "stat-label" }, label),
    h("strong", null, value),
    detail ? h("span", { class: "help" }, detail) : null,
  );
}

/**
 * A remark, whose mood shows in its icon as well as its colour.
 * @param {Mood} mood
 * @param {Child} headline
 * @param {...Child} lines
 */
export function note(mood, headline, ...lines) {
  const said = lines.filter(Boolean).map((line) => h("div", null, line));
  const body = h("div", null, headline ? h("strong", null, headline) : null, said);
  return h("div", { class: ["note", mood] }, icon(mood), body);
}

/** @param {unknown} error */
export function failure(error) {
  return h("div", { role: "alert" }, note("warning", null, messageOf(error)));
}

/** @param {string} [text] */
export function loading(text = "Working it out…") {
  return h("p", { class: "loading", role: "status" }, h("span", { class: "spinner" }), text);
}

/** @type {WeakMap<Element, object>} */
const latest = new WeakMap();

/**
 * Fills an element with what `make` gives, or with its failure. Meanwhile the element is dimmed,
 * or shows a spinner if it is empty. Only the latest call for an element counts.
 * @param {HTMLElement} element
 * @param {() => Promise<Child>} make
 */
export async function load(element, make) {
  const call = {};
  latest.set(element, call);
  if (!element.firstChild) fill(element, loading());
  element.ariaBusy = "true";
  const content = await make().catch(failure);
  if (latest.get(element) !== call) return;
  element.ariaBusy = null;
  fill(element, content);
}

/**
 * A table whose first `words` columns are text, and whose others are figures. If it is too wide,
 * it scrolls by itself and the page does not.
 * @param {string} caption For screen readers.
 * @param {Child[]} headers
 * @param {Child[][]} rows
 * @param {{words?: number}} [options]
 */
export function dataTable(caption, headers, rows, { words = 1 } = {}) {
  /** @param {number} place */
  const kind = (place) => (place < words ? null : "figure");
  const head = headers.map((text, at) => h("th", { scope: "col", class: kind(at) }, text));
  /** @param {Child} text @param {number} at */
  const cell = (text, at) => h(at ? "td" : "th", { scope: !at && "row", class: kind(at) }, text);
  const body = rows.map((row) => h("tr", null, row.map(cell)));
  return h(
    "div",
    { class: "scroller", role: "group", "aria-label": caption, tabindex: 0 },
    h("table", { class: "data" }, h("thead", null, h("tr", null, head)), h("tbody", null, body)),
  );
}

/** A bar that is filled to a share from 0 to 1. @param {string} label @param {number} share */
export function meter(label, share) {
  const props = {
    role: "progressbar",
    "aria-label": label,
    "aria-valuenow": Math.round(100 * share),
  };
  return h("div", { ...props, class: "meter", style: { "--share": share } });
}

/** A part that opens on request. @param {Child} summary @param {...Child} children */
export function disclosure(summary, ...children) {
  const body = h("div", { class: "stack" }, ...children);
  return h("details", null, h("summary", null, summary, icon("down")), body);
}
