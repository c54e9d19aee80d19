// The chart as it prints: panels the size of a bank card, to cut out and fold.

import { h } from "../../kit/dom.js";
import { plainly } from "../../kit/explained.js";

/** @import { Chart, PrintedTable } from "./replies.js" */

/** How many rows fit on a panel, at the height that print.css gives them. */
const ROWS = 24;
const KEYS_IN_A_ROW = 2;
const LETTERS_IN_A_ROW = 44;
/** A table that is longer than this may go on in the next panel, or sooner if it is a part. */
const KEPT_WHOLE = 10;
const LETTERS_IN_HALF_A_ROW = 28;
const SHORT_LABEL = 5;

/** @param {Chart} chart @param {string} title @param {string} game */
export function wallet(chart, title, game) {
  const { card, notes, warning, insurance, rules, simple, switching, plan } = chart;
  /** @type {{parts: HTMLElement[], room: number}[]} */
  const panels = [];

  /** The last panel if it has room for so many rows, or else a new one. @param {number} rows */
  function lastWith(rows) {
    if (!panels.length || panels[panels.length - 1].room < rows)
      panels.push({ parts: [], room: ROWS });
    return panels[panels.length - 1];
  }
  /** @param {HTMLElement} part @param {number} rows */
  function add(part, rows, panel = lastWith(rows)) {
    panel.parts.push(part);
    panel.room -= rows;
  }
  /** Notes go together, wherever there is room. @param {HTMLElement[]} parts @param {number} rows */
  function note(parts, rows) {
    add(
      h("div", null, parts),
      rows,
      panels.find((panel) => panel.room >= rows),
    );
  }
  /** @param {...string} lines */
  function write(...lines) {
    const rows = lines.reduce((sum, line) => sum + rowsOf(line), 0);
    note(
      lines.map((line) => h("p", null, line)),
      rows,
    );
  }

  add(h("header", null, h("strong", null, title), h("span", null, game)), 2);
  let part = "";
  for (const whole of card.tables) {
    if (whole.part !== part) {
      part = whole.part;
      add(
        h("p", { class: "section" }, part),
        1,
        lastWith(2 + Math.min(KEPT_WHOLE, whole.bands.length)),
      );
    }
    const bands = [...whole.bands];
    const head = whole.caption ? 2 : 1;
    while (bands.length) {
      const { room } = lastWith(
        head + (bands.length > (part ? KEPT_WHOLE / 2 : KEPT_WHOLE) ? 3 : bands.length),
      );
      const some = bands.splice(0, room - head);
      add(table({ ...whole, bands: some }), head + some.length);
    }
  }
  const keys = Object.entries(card.key).map(([mark, meaning]) =>
    h("li", null, h("b", { "data-play": mark[0] }, mark), meaning),
  );
  note([h("ul", null, keys)], Math.ceil((1.2 * keys.length) / KEYS_IN_A_ROW));
  for (const text of [...notes, warning, insurance]) if (text) write(text);
  if (rules !== game) write(rules);
  if (switching) {
    const { title, how, headers, rows, cost } = switching;
    const bands = rows.map(([label, ...marks]) => ({ label, marks }));
    const [corner, ...columns] = headers;
    const points = table({ corner, caption: title, part: "", columns, bands });
    points.className = "points";
    const words = `${how} ${cost}`;
    note([points, h("p", null, words)], 2 + rows.length + rowsOf(words));
  }
  if (simple) write(...simple.steps.map((step, at) => `${at + 1}. ${plainly(step)}`));
  for (const [heading, lines] of Object.entries(plan?.sections ?? {})) {
    add(
      h("p", { class: "section" }, heading),
      1,
      lastWith(1 + Math.min(KEPT_WHOLE, lines.length + 2)),
    );
    for (const row of paired(lines)) {
      if (isShort(row[0]))
        add(
          h(
            "p",
            { class: "halves" },
            row.map((line) => h("span", null, line)),
          ),
          1,
        );
      else add(h("p", null, row[0]), rowsOf(row[0]));
    }
  }
  if (panels.length % 2) panels.push({ parts: [], room: ROWS });
  return [
    h("p", null, "Print at full size. Cut along the solid line, and fold along the dashed ones."),
    h(
      "div",
      { class: "panels" },
      panels.map(({ parts }) => h("div", null, parts)),
    ),
  ];
}

/** @param {string} line */
function rowsOf(line) {
  return Math.ceil(line.length / LETTERS_IN_A_ROW);
}

/** @param {string} line */
function isShort(line) {
  return line.length <= LETTERS_IN_HALF_A_ROW;
}

/** Short lines that follow each other share a row. @param {string[]} lines */
function paired(lines) {
  /** @type {string[][]} */
  const rows = [];
  for (const line of lines) {
    const last = rows.at(-1);
    if (last?.length === 1 && isShort(last[0]) && isShort(line)) last.push(line);
    else rows.push([line]);
  }
  return rows;
}

/** @param {PrintedTable} table */
function table({ corner, caption, columns, bands }) {
  const labels = [corner, ...bands.map((band) => band.label)];
  return h(
    "table",
    { class: labels.some((label) => label.length > SHORT_LABEL) ? "wordy" : null },
    caption && h("caption", null, caption),
    h(
      "tr",
      { class: "head" },
      h("th", null, corner),
      columns.map((heading) => h("th", null, heading)),
    ),
    bands.map(({ label, marks }) =>
      h(
        "tr",
        null,
        h("th", null, label),
        marks.map((mark) => h("td", { "data-play": mark[0] }, mark)),
      ),
    ),
  );
}
