// One cell explained: beside the chart where there is room, and otherwise in a sheet.

import { announce } from "../../kit/announce.js";
import { get } from "../../kit/api.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h, set } from "../../kit/dom.js";
import { explained, plainly } from "../../kit/explained.js";
import { capital, percent } from "../../kit/format.js";
import { hand } from "../../kit/hand.js";
import { load, note } from "../../kit/layout.js";
import { term } from "../../kit/term.js";
import { cellId, cellName, cellsOf, otherName } from "./grids.js";
import { perThousand } from "./summary.js";

/** @import { Cell } from "./grids.js" */
/** @import { CellReason, Chart, PlayEvs } from "./replies.js" */

const ROOMY = matchMedia("(width >= 64rem)");
const FIRST_SHOWN = ["hard 16 v T", "hard 16 v hard 10", "hard 16 v any"];
const EV =
  "Expected value: what a play wins or loses on average, as a share of your first bet. " +
  "It is averaged over the hands of this row.";

/** @param {import("../../shell/router.js").Place} place */
export function cellPanel({ params, remember, signal }) {
  const title = h("h2");
  const content = h("div", { class: "stack cell" });
  const element = h(
    "section",
    { class: "panel stack cell-panel", "aria-label": "The chosen cell", tabindex: 0 },
    title,
    content,
  );
  /** @type {Chart} */
  let chart;
  /** @type {HTMLElement} */
  let tables;

  /** @param {Cell} cell @param {boolean} [spoken] */
  function beside(cell, spoken) {
    for (const square of tables.querySelectorAll("button")) {
      set(square, { "aria-current": square.dataset.cell === cellId(cell) || null });
    }
    fill(title, cellName(cell));
    load(content, () => explain(cell, spoken));
  }

  /** @param {Cell} cell */
  function open(cell) {
    remember({ cell: cellId(cell) });
    if (ROOMY.matches) return beside(cell, true);
    const sheet = h("div", { class: "stack cell" });
    dialog(cellName(cell), sheet);
    load(sheet, () => explain(cell));
  }

  /** The same, from further down the page. @param {Cell} cell */
  function reveal(cell) {
    open(cell);
    if (ROOMY.matches) element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Chart} shown @param {HTMLElement} drawn */
  function start(shown, drawn) {
    [chart, tables] = [shown, drawn];
    const cells = cellsOf(chart);
    const wanted = [params.get("cell"), ...FIRST_SHOWN];
    const found = wanted.flatMap((id) => cells.filter((cell) => cellId(cell) === id));
    beside(found[0] ?? cells[0]);
  }

  /** @param {Cell} cell @param {boolean} [spoken] */
  async function explain(cell, spoken) {
    const [{ square }, { up }] = [cell, cell.column];
    const instead_of = square.other && (chart.other ? square.other : square.code);
    const [{ evs, reason }, longer] = await Promise.all([
      get("/api/chart/cell", { rules: chart.rules, row: square.row, up, instead_of }, signal),
      square.longer
        ? get("/api/chart/cell", { rules: chart.rules, row: square.longer, up }, signal)
        : null,
    ]);
    const play = h(
      "p",
      { class: "play" },
      h("span", { class: ["square", square.play] }, square.code),
      square.other && !chart.other ? `This chart: ${square.meaning}` : capital(square.meaning),
    );
    if (!reason)
      return [
        play,
        h("p", null, ["No hand of this row has a choice to make.", ...chart.notes].join(" ")),
      ];
    if (spoken) announce(`${capital(reason.play)}. ${reason.maxim}. ${plainly(reason.facts)}`);
    return [
      play,
      difference(cell, chart),
      h("div", { class: "reason" }, example(reason), because(reason)),
      evs.map(bars),
      longer?.reason && [
        h(
          "p",
          { class: "longer" },
          `With more cards, as in ${longer.reason.cards.map((card) => card[0].replace("T", "10")).join("-")}`,
        ),
        because(longer.reason),
        longer.evs.map(bars),
      ],
    ];
  }

  return { element, open, reveal, start };
}

/** @param {Cell} cell @param {Chart} chart */
function difference({ square }, chart) {
  if (!square.other) return null;
  const whose = chart.other ? "Playing it that way here" : "This cell";
  const cost = square.cost
    ? `${whose} ${square.cost < 0 ? "gains" : "costs"} ${perThousand(square.cost)} for each $1,000 that you bet.`
    : null;
  return note(
    chart.other ? "plain" : "warning",
    `${otherName(chart)}: ${square.other_meaning}`,
    cost,
  );
}

/** @param {CellReason} reason */
function example({ cards, total, dealer }) {
  const shown = dealer.length ? dealer.map((card, at) => suited(card, at + 1)) : [null, null];
  return h(
    "div",
    { class: "felt example" },
    hand({ cards: cards.map(suited), label: total, name: "For example, your hand" }),
    h("span", null, "against"),
    hand({ cards: shown, label: "Dealer", name: "Dealer" }),
  );
}

/** @param {CellReason} reason */
function because({ play, maxim, facts }) {
  return h(
    "div",
    null,
    h("h3", null, `${capital(play)}: ${maxim.charAt(0).toLowerCase()}${maxim.slice(1)}`),
    h("p", null, explained(facts)),
  );
}

/** A card to draw, in any suit where its own makes no difference. @param {string} code @param {number} at */
function suited(code, at) {
  return code.replace("T", "K") + (code.length > 1 ? "" : "shcd"[at % 4]);
}

/** @param {PlayEvs} group */
function bars({ when, plays }) {
  const largest = Math.max(1, ...plays.map(({ ev }) => Math.abs(ev)));
  const rows = plays.map(({ name, ev }, at) =>
    h(
      "tr",
      { class: at ? null : "best" },
      h("th", { scope: "row" }, capital(name)),
      h(
        "td",
        { class: "bar" },
        h("i", { class: ev < 0 ? "down" : "up", style: { "--share": Math.abs(ev) / largest } }),
      ),
      h(
        "td",
        null,
        percent(ev, 1 + Number(plays.some((p) => p.ev !== ev && Math.abs(p.ev - ev) < 0.002)), {
          signed: true,
        }),
      ),
    ),
  );
  const caption = h(
    "caption",
    null,
    term("EV", EV),
    " of each play",
    when && `, ${when.toLowerCase()}`,
  );
  return h("table", { class: "evs" }, caption, h("tbody", null, rows));
}
