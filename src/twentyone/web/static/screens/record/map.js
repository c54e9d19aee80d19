// The chart, with each cell shaded by what its mistakes have cost and marked with how many.

import { dialog } from "../../kit/dialog.js";
import { h } from "../../kit/dom.js";
import { capital, counted, money, number } from "../../kit/format.js";
import { panel } from "../../kit/layout.js";
import { habitList } from "./habits.js";

/** @import { MapCell, MapSection, MapSheet, Overview } from "./replies.js" */

/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 0 });

/** @param {Overview} overview @param {import("./places.js").Places} places */
export function mapPanel({ map: { limits, more, ...first }, habits }, places) {
  /** @param {MapCell} opened */
  function open(opened) {
    const own = opened.habits.map((rank) => habits[rank]);
    const content = [
      h("p", { class: "help" }, `${account(opened)}.`),
      habitList(own, places, opened.name),
    ];
    dialog(capital(opened.name), content, { onClose: () => places.remember({ at: null }) });
  }

  /** @param {MapCell | null} place */
  function cell(place) {
    if (!place) return h("td");
    if (!place.mistakes) {
      const title = `${capital(place.name)}: right all ${counted(place.decisions, "time")}`;
      return h("td", { class: "clean", title }, h("span", { class: "unseen" }, "Always right"));
    }
    const label = `${capital(place.name)}: ${account(place)}`;
    const props = {
      type: "button",
      class: `heat-${place.heat}`,
      tabindex: -1,
      title: label,
      "data-place": place.name,
      onclick: () => open(place),
    };
    const count = h("span", { "aria-hidden": true }, SHORT.format(place.mistakes));
    return h("td", null, h("button", props, count, h("span", { class: "unseen" }, label)));
  }

  /** @param {MapSection} section @param {string[]} ups */
  function grid({ title, rows }, ups) {
    // Several sheets of blank tables would bury the few that have something to show.
    if (more.length && !rows.some(({ cells }) => cells.some(Boolean))) return null;
    const head = h(
      "tr",
      null,
      h("td"),
      ups.map((up) => h("th", { scope: "col" }, up)),
    );
    const body = rows.map(({ label, cells }) =>
      h("tr", null, h("th", { scope: "row" }, label), cells.map(cell)),
    );
    return withOneTabStop(
      h(
        "table",
        { class: "map" },
        h("caption", null, title),
        h("thead", null, head),
        h("tbody", null, body),
      ),
    );
  }

  /** @param {MapSheet} sheet */
  function maps({ title, ups, sections }) {
    const [hard, soft, pairs, ...questions] = sections.map((section) => grid(section, ups));
    const middle = (soft || questions.length > 0) && h("div", { class: "stack" }, soft, questions);
    return [title && h("h3", null, title), h("div", { class: "maps" }, hard, middle, pairs)];
  }

  const decimals = { places: (limits.at(-1) ?? 0) < 100 ? 2 : 0 };
  const steps = limits.map((limit, at) =>
    h("span", null, h("i", { class: `heat-${at + 1}` }), `to ${money(limit, decimals)}`),
  );
  return panel(
    "Map of mistakes",
    h(
      "p",
      { class: "help" },
      "Your hand is down the side, and what the dealer shows along the top. A number counts your mistakes there: choose one to see what they cost, and to drill it.",
    ),
    [first, ...more].flatMap(maps),
    h(
      "p",
      { class: "map-key help" },
      h("span", null, h("i", { class: "clean" }), "always right"),
      steps,
    ),
  );
}

/** @param {MapCell} cell */
function account({ mistakes, decisions, mistake_cost: cost }) {
  return `${number(mistakes)} wrong of ${number(decisions)}, which cost ${money(cost, { places: 2 })}`;
}

/** The arrow keys move among a table's buttons. @param {HTMLElement} table */
function withOneTabStop(table) {
  const buttons = [...table.querySelectorAll("button")];
  buttons[0]?.setAttribute("tabindex", "0");
  table.addEventListener("keydown", (event) => {
    const from = buttons.findIndex((one) => one === event.target);
    const next = buttons[from + MOVES[event.key]];
    if (!next) return;
    event.preventDefault();
    for (const one of buttons) one.tabIndex = one === next ? 0 : -1;
    next.focus();
  });
  return table;
}
