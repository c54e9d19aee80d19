// What a chart costs as a whole, and cell by cell.

import { h } from "../../kit/dom.js";
import { explained, withTerms } from "../../kit/explained.js";
import { capital, counted, money, percent } from "../../kit/format.js";
import { dataTable, disclosure, panel, stat } from "../../kit/layout.js";
import { cellName, cellsOf, otherName } from "./grids.js";

/** @import { Cell } from "./grids.js" */
/** @import { Chart } from "./replies.js" */

const LISTED = 12;

/** A cost in bets a round, as money for each $1,000 bet. @param {number} cost */
export function perThousand(cost) {
  const amount = Math.abs(cost) * 1000;
  return amount < 0.005 ? "under $0.01" : money(amount, { places: 2 });
}

/** @param {Chart} chart @param {string} strategy @param {string} title */
export function summary(chart, strategy, title) {
  const { ev, basic_ev, other, simple } = chart;
  const edge = withTerms("House edge");
  const changed = counted(marked(chart).length, "cell");
  if (simple) {
    const steps = simple.steps.map((step) => h("li", null, explained(step)));
    return panel(
      simple.title,
      h("ol", { class: "simple-steps" }, steps),
      h("p", { class: "muted" }, chart.insurance, " ", simple.cost),
    );
  }
  if (strategy === "file") {
    return panel(
      title,
      h(
        "div",
        { class: "stats" },
        stat(edge, percent(-ev, 3), "with your chart"),
        stat("With basic strategy", percent(-basic_ev, 3)),
        stat(
          ev > basic_ev ? "Your chart gains" : "Your chart costs",
          ev === basic_ev ? "$0" : perThousand(basic_ev - ev),
          `for each $1,000 bet, in ${changed}`,
        ),
      ),
    );
  }
  if (!other)
    return h("p", { class: "muted" }, withTerms(`House edge off the top: ${percent(-ev, 3)}.`));
  const changes = other.changes.map(({ here, there }) => [here, there].map(withTerms));
  return panel(
    `Compared with ${other.name}`,
    h(
      "div",
      { class: "stats" },
      stat([edge, " here"], percent(-basic_ev, 3)),
      stat("In the other game", percent(-other.ev, 3)),
      stat("The charts differ in", changed),
      stat("Its chart, played here", percent(-ev, 3), "house edge"),
    ),
    other.warning && h("p", { class: "muted" }, withTerms(`In the other game: ${other.warning}`)),
    changes.length > 0 &&
      disclosure(
        `${counted(changes.length, "rule")} differ${changes.length > 1 ? "" : "s"}`,
        dataTable("The rules that differ", ["Here", "In the other game"], changes, { words: 2 }),
      ),
  );
}

/** @param {Chart} chart */
export function switchingPanel({ switching }) {
  if (!switching) return null;
  const { title, how, headers, rows, cost } = switching;
  return panel(
    title,
    h("p", null, how),
    dataTable("Each hand's points", headers, rows),
    h("p", { class: "muted" }, cost),
  );
}

/** @param {Chart} chart @param {NonNullable<Chart["plan"]>} plan */
export function planPanel({ rules, insurance }, { name, sections }) {
  const folds = Object.entries(sections).map(([title, lines]) =>
    disclosure(
      title,
      h(
        "ul",
        { class: "plan-lines" },
        lines.map((line) => h("li", null, line)),
      ),
    ),
  );
  return panel(
    name,
    h("p", { class: "muted" }, withTerms(`${rules}. ${insurance}`)),
    h("div", null, folds),
  );
}

/** The marked cells, the dearest first. @param {Chart} chart @param {(cell: Cell) => void} onCell */
export function differences(chart, onCell) {
  const cells = marked(chart).sort((a, b) => (b.square.cost ?? 0) - (a.square.cost ?? 0));
  if (!cells.length) return null;
  const rows = cells.map((cell) => {
    const { meaning, other_meaning, cost } = cell.square;
    const name = h(
      "button",
      { type: "button", class: "cell-link", onclick: () => onCell(cell) },
      cellName(cell),
    );
    const price = cost ? `${cost < 0 ? "gains " : ""}${perThousand(cost)}` : "–";
    return [name, capital(meaning), capital(other_meaning ?? ""), price];
  });
  const headers = ["Hand", chart.other ? "Here" : "This chart", otherName(chart), "Cost"];
  /** @param {typeof rows} some */
  const table = (some) => dataTable("The cells that differ", headers, some, { words: 3 });
  return panel(
    chart.other ? "What changes" : "What each cell costs",
    h(
      "p",
      { class: "help" },
      chart.other
        ? "The cost is of making the other game's play here, for each $1,000 bet. A dash is a play that these rules do not allow, or that comes to the same."
        : "For each $1,000 bet, by a player who is otherwise right. The costs need not add up to the whole.",
    ),
    table(rows.slice(0, LISTED)),
    rows.length > LISTED && disclosure(`${rows.length - LISTED} more`, table(rows.slice(LISTED))),
  );
}

/** @param {Chart} chart */
function marked(chart) {
  return cellsOf(chart).filter((cell) => cell.square.other);
}
