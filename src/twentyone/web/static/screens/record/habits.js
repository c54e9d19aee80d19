// The mistakes that have cost most, each with a way to drill it and a round that shows it.

import { address } from "../../kit/api.js";
import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { counted, money, number } from "../../kit/format.js";
import { note, panel } from "../../kit/layout.js";

/**
 * @typedef {object} Habit
 * @property {string} name
 * @property {string} better
 * @property {number} times
 * @property {number} chances
 * @property {number} cost
 * @property {number} round The latest that it was seen in.
 * @property {number} turn Its place in that round.
 * @property {Record<string, string>} drill The inputs of its drill.
 */

const SHOWN = 6;

/** @typedef {(round: number, turn: number) => void} Replay */

/** @param {Habit[]} habits The dearest first. @param {Replay} replay */
export function habitsPanel(habits, replay) {
  const promise = "Any that you make will be listed here, the dearest first.";
  const clean = note("right", "No mistakes so far.", promise);
  return panel("Dearest habits", habits.length ? habitList(habits.slice(0, SHOWN), replay) : clean);
}

/** @param {Habit[]} habits The dearest first. @param {Replay} replay */
export function habitList(habits, replay) {
  const items = habits.map(({ name, better, times, chances, cost, round, turn, drill }) =>
    h(
      "li",
      { style: { "--share": cost / (habits[0].cost || 1) } },
      h("strong", null, name),
      h("b", { class: "cost" }, money(cost, { places: 2 })),
      h("span", { class: "help" }, `${number(times)} of ${counted(chances, "time")}. ${better}`),
      h(
        "div",
        { class: "row" },
        button("Replay", {
          kind: "quiet",
          small: true,
          "aria-label": `Replay: ${name}`,
          onclick: () => replay(round, turn),
        }),
        button("Drill", {
          small: true,
          "aria-label": `Drill: ${name}`,
          href: address("/drills", drill),
        }),
      ),
    ),
  );
  return h("ol", { class: "habits" }, items);
}
