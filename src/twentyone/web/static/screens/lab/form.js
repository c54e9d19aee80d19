// The counter's question: how she plays, and what she bets.

import { segmented } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { compact, money } from "../../kit/format.js";
import { disclosure } from "../../kit/layout.js";
import { choicesOf } from "../../kit/settings.js";
import { choices } from "./inputs.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { Inputs } from "./inputs.js" */

const SIZES = [1, 1.5, 2, 2.5, 3, 4, 5, 6, 7.5];
const BANKROLLS = [1e3, 1e4, 1e5].flatMap((power) => SIZES.map((size) => size * power)).concat(1e6);
const SPREADS = [1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 24, 30, 40, 50];
const RISKS = [0.001, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.135, 0.2, 0.3];
const MINIMUMS = [1, 2, 3, 5, 10, 15, 20, 25, 50, 100, 200];

/** @param {number} most */
const fromOne = (most) => `1–${most}`;

/** @param {...Child} children */
const fields = (...children) => h("div", { class: "fields" }, ...children);

/** @param {Inputs} inputs @param {string[]} systems */
export function playFields(inputs, systems) {
  const indices = {
    generated: "Generated",
    "illustrious-18": "Illustrious 18",
    both: "18 and Fab 4",
    none: "None",
  };
  const by = { "": "The usual", true: "True count", running: "Running count" };
  const decks = { "": "Exactly", quarter: "To a quarter", half: "To a half", whole: "To a deck" };
  const roundings = { "": "Down", truncate: "Toward 0", round: "To the nearest" };
  const rates = choices({ "": "None", "0.5%": "0.5%", "1%": "1%", "2%": "2%", "5%": "5%" });
  const jumps = { "": "Any", 2: "Twice", 3: "Three times", 4: "Four times" };
  const precisions = { 0.3: "Quick: ±0.3", 0.1: "Fine: ±0.1", 0.03: "Finest: ±0.03" };
  return [
    fields(
      inputs.menu("count", "Count", choicesOf("count", systems)),
      inputs.menu("indices", "Index plays", choices(indices)),
      inputs.menu("spots", "Your spots", ["1", "2", "3"]),
      inputs.menu("players", "Other players", ["0", "1", "2", "3", "4", "5", "6"]),
    ),
    disclosure(
      "Wonging",
      h("p", { class: "help" }, "Watch a shoe until its count is good, and leave a bad one."),
      fields(
        inputs.box("enter_at", "Come in at", { placeholder: "the first round" }),
        inputs.box("exit_below", "Then leave under", { placeholder: "never" }),
        inputs.box("leave_below", "Quit any shoe under", { placeholder: "never" }),
        inputs.box("search_minutes", "Minutes to find one", { inputmode: "decimal" }),
      ),
    ),
    disclosure(
      "Cover and errors",
      inputs.toggle("raise_after_loss", "Never raise after a loss", false),
      inputs.toggle("lower_after_win", "Never lower after a win", false),
      fields(
        inputs.menu("max_jump", "Largest jump", choices(jumps)),
        inputs.menu("play_errors", "Plays that slip", rates),
        inputs.menu("count_errors", "Cards missed", rates),
      ),
    ),
    disclosure(
      "Finer points",
      inputs.toggle("ace_side_count", "Count aces on the side", true),
      fields(
        inputs.menu("count_by", "Go by", choices(by)),
        inputs.menu("deck_rounding", "Judge the decks", choices(decks)),
        inputs.menu("count_rounding", "Round the count", choices(roundings)),
        inputs.menu("score_precision", "Error of the SCORE", choices(precisions)),
        inputs.box("seed", "Seed", { placeholder: "any", inputmode: "numeric" }),
      ),
    ),
  ];
}

/** @param {Inputs} inputs */
export function moneyFields(inputs) {
  const spread = h("div");
  const ramp = h("div", { class: "fields" });
  const decimal = { inputmode: "decimal" };

  function drawRamp() {
    const kind = inputs.get("bets");
    const help = "Count:units. 0 sits out, and 2:2x4 plays two spots.";
    if (kind === "own") fill(spread, inputs.box("ramp", "Your ramp", { help }));
    else fill(spread, inputs.slider("spread", "Spread", SPREADS, fromOne));
    fill(
      ramp,
      kind === "simple" && inputs.menu("steps", "Different bets", ["2", "3", "4", "5", "6"]),
      kind === "simple" &&
        inputs.box("amounts", "Bet only these", { placeholder: "15, 25, 50, 100" }),
      kind !== "own" && inputs.box("watch_below", "Sit out under", { placeholder: "never" }),
      inputs.box("table_max", "Table maximum", { placeholder: "none", ...decimal }),
      inputs.box("goal", "Grow the bankroll to", { placeholder: "no goal", ...decimal }),
      inputs.box("hours", "Hours in a trip", decimal),
      inputs.box("rounds_per_hour", "Rounds an hour", decimal),
    );
  }

  drawRamp();
  const kinds = choices({ simple: "Round bets", optimal: "Optimal", own: "My own" });
  /** @param {string} kind */
  function choose(kind) {
    inputs.set("bets", kind);
    drawRamp();
  }
  return [
    h(
      "div",
      { class: "lab-sliders" },
      inputs.slider("bankroll", "Bankroll", BANKROLLS, (amount) => `$${compact(amount)}`),
      inputs.slider("risk", "Risk of ruin", RISKS, (share) => `${compact(100 * share)}%`),
      inputs.slider("table_min", "Minimum bet", MINIMUMS, money),
      spread,
    ),
    h(
      "div",
      { class: "lab-bets" },
      segmented("Ramp", kinds, inputs.get("bets"), choose, { hideLabel: true }),
      disclosure("Limits, trip and goal", ramp),
    ),
  ];
}
