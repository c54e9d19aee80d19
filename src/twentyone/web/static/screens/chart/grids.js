// The chart's tables. Each is one stop for Tab, and the arrow keys move within it.

import { h } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { capital } from "../../kit/format.js";

/** @import { Chart, ChartGrid, GridColumn, GridLine, Square } from "./replies.js" */
/** @typedef {{line: GridLine, column: GridColumn, square: Square}} Cell */

/** @type {Record<string, [number, number]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Such as "Hard 16 against 10". @param {Cell} cell */
export function cellName({ line, column }) {
  return `${capital(line.name)} ${column.name}`.trim();
}

/** Such as "hard 16 v T". @param {Cell} cell */
export function cellId({ square, column }) {
  return `${square.row} v ${column.up}`;
}

/** What the chart that is set against this one is called. @param {Chart} chart */
export function otherName(chart) {
  return chart.other ? "The other game" : "Basic strategy";
}

/** @param {Chart} chart @returns {Cell[]} */
export function cellsOf({ grids }) {
  return grids.flatMap(({ lines, columns }) =>
    lines.flatMap((line) =>
      line.squares.flatMap((square, at) => (square ? { line, column: columns[at], square } : [])),
    ),
  );
}

/** @param {Chart} chart @param {(cell: Cell) => void} onCell */
export function grids(chart, onCell) {
  const parts = [...new Set(chart.grids.map((grid) => grid.part))].map((part) =>
    h(
      "div",
      { class: "grids" },
      chart.grids.filter((grid) => grid.part === part).map((grid) => table(grid, chart, onCell)),
    ),
  );
  return h("div", { class: "stack" }, parts);
}

/** @param {Chart} chart */
export function legend(chart) {
  const marked = cellsOf(chart).some((cell) => cell.square.other);
  return h(
    "ul",
    { class: "chart-key", "aria-label": "Key" },
    chart.key.map(({ code, play, meaning }) =>
      h("li", null, h("span", { class: ["square", play] }, code), withTerms(capital(meaning))),
    ),
    marked && h("li", null, h("span", { class: "square marked" }), `${otherName(chart)} differs`),
  );
}

/** @param {ChartGrid} grid @param {Chart} chart @param {(cell: Cell) => void} onCell */
function table({ kind, title, about, part, columns, lines }, chart, onCell) {
  const buttons = lines.map((line) =>
    line.squares.map(
      (square, at) => square && squareButton({ line, column: columns[at], square }, chart, onCell),
    ),
  );
  let [stop] = buttons.flat().filter((one) => one !== null);
  stop.tabIndex = 0;

  /** @param {FocusEvent} event */
  function onfocusin(event) {
    stop.tabIndex = -1;
    stop = /** @type {HTMLButtonElement} */ (event.target);
    stop.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!Object.hasOwn(MOVES, event.key) || event.altKey) return;
    const [down, across] = MOVES[event.key];
    const row = buttons.findIndex((line) => line.includes(stop));
    buttons[row + down]?.[buttons[row].indexOf(stop) + across]?.focus();
    event.preventDefault();
  }

  const hidden = columns[0].up === "any";
  const name = hidden ? title : `${title}, ${part.toLowerCase() || "by the dealer's upcard"}`;
  const corner = h("th", { scope: "col", class: "corner" }, hidden ? "Hand" : "Dealer");
  const head = columns.map(({ heading }) => h("th", { scope: "col" }, heading));
  const rows = lines.map((line, at) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, line.label),
      buttons[at].map((one) => h("td", null, one)),
    ),
  );
  return h(
    "section",
    {
      class: ["panel grid", lines.some((line) => line.label.length > 5) && "wordy"],
      "data-kind": kind,
    },
    h(
      "header",
      null,
      h("h2", null, withTerms(title)),
      h("p", { class: ["help", part && "part"] }, part || about),
    ),
    h(
      "table",
      { role: "grid", "aria-label": name, onfocusin, onkeydown },
      h("thead", null, h("tr", null, corner, head)),
      h("tbody", null, rows),
    ),
  );
}

/** @param {Cell} cell @param {Chart} chart @param {(cell: Cell) => void} onCell */
function squareButton(cell, chart, onCell) {
  const { code, play, meaning, other, other_meaning } = cell.square;
  const differs = other ? `. ${otherName(chart)}: ${other_meaning}` : "";
  return h(
    "button",
    {
      type: "button",
      class: ["square", play, other && "marked"],
      tabindex: -1,
      "aria-label": `${code}. ${cellName(cell)}: ${meaning}${differs}`,
      "data-cell": cellId(cell),
      onclick: () => onCell(cell),
    },
    code,
  );
}
