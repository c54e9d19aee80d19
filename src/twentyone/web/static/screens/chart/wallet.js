// The chart as it prints: panels the size of a bank card, to cut out and fold.

import { h } from "../../kit/dom.js";
import { upName } from "./grids.js";

/** @import { Chart, Grid } from "./grids.js" */

/** How many rows fit on a panel, at the height that screen.css gives them. */
const ROWS = 24;
const KEYS_IN_A_ROW = 2;

/** @param {Chart} chart @param {string} title @param {string} game */
export function wallet(chart, title, game) {
  /** @type {HTMLElement[][]} */
  const panels = [[]];
  let room = ROWS;

  /** Starts a new panel if this one lacks room for so many rows. @param {number} rows */
  function need(rows) {
    if (room >= rows) return;
    panels.push([]);
    room = ROWS;
  }
  /** @param {HTMLElement} part @param {number} rows */
  function add(part, rows) {
    need(rows);
    panels[panels.length - 1].push(part);
    room -= rows;
  }

  add(h("header", null, h("strong", null, title), h("span", null, game)), 2);
  for (const grid of chart.grids) {
    const lines = [...grid.lines];
    while (lines.length) {
      need(lines.length < ROWS / 2 ? lines.length + 1 : 4);
      const some = lines.splice(0, room - 1);
      add(table({ ...grid, lines: some }, chart.columns), some.length + 1);
    }
  }
  const keys = chart.key.map(({ code, play, meaning }) =>
    h("li", null, h("b", { class: play }, code), meaning),
  );
  const notes = [chart.insurance && "Never take insurance or even money.", chart.rules];
  add(
    h(
      "footer",
      null,
      h("ul", null, keys),
      notes.map((text) => text && h("p", null, text)),
    ),
    Math.ceil(keys.length / KEYS_IN_A_ROW) + 4,
  );
  if (panels.length % 2) panels.push([]);
  return [
    h("p", null, "Print at full size. Cut along the solid line, and fold along the dashed ones."),
    h(
      "div",
      { class: "panels" },
      panels.map((parts) => h("div", null, parts)),
    ),
  ];
}

/** @param {Grid} grid @param {string[]} columns */
function table({ title, lines }, columns) {
  const name = title.replace(" totals", "");
  return h(
    "table",
    { class: lines.some((line) => line.label.length > 5) || name.length > 5 ? "wordy" : null },
    h(
      "tr",
      null,
      h("th", null, name),
      columns.map((up) => h("th", null, upName(up))),
    ),
    lines.map(({ label, squares }) =>
      h(
        "tr",
        null,
        h("th", null, label),
        squares.map(({ code, play }) => h("td", { class: play }, code)),
      ),
    ),
  );
}
