// A finished run, for the bets and money of the moment.

import { button } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { capital, compact, counted, money, number, percent } from "../../kit/format.js";
import { dataTable, disclosure, note, panel, stat } from "../../kit/layout.js";
import { term } from "../../kit/term.js";
import { byCountTable, edgePlot, fanPlot, rampPlot, scorePlot } from "./plots.js";

/**
 * @typedef {Record<string, any>} Game What `simulate --json` prints.
 * @typedef {object} Shown
 * @property {string} rules
 * @property {string} dealt
 * @property {string} ramp
 * @property {string[][]} assumptions
 * @property {string[]} warnings
 * @property {string[]} hints
 * @property {string[]} costs What each of the game's costs is of.
 * @property {number[][]} fan Hours, and five quantiles of the bankroll.
 * @typedef {object} Answer
 * @property {{games: Game[], names: string[], seed: number}} comparison
 * @property {string[]} verdicts
 * @property {Shown[]} shown
 */

const MEANINGS = {
  "Game's SCORE":
    "What $10,000 would win in 100 rounds with the best ramp at this spread, at a 13.5% risk of " +
    "ruin. No bankroll or table limit moves it, so it ranks games. Over 50 is good.",
  "Risk of ruin": "The chance of ever losing the whole bankroll, playing on at these stakes.",
  N0: "How long until the expected win is as large as one standard deviation of luck.",
};

/** @param {keyof typeof MEANINGS} word */
const explained = (word) => term(word, MEANINGS[word]);

/** @param {number | null} error @param {(error: number) => string} format */
const within = (error, format) => (error == null ? "" : `± ${format(error)}`);

/** @param {number} amount */
const cents = (amount) => money(amount, { places: 2 });

/** @param {Game} game */
const hourly = (game) => money(game.win_per_hour, { signed: true, places: 2 });

/** @param {Game} game */
const score = (game) => (game.game_score == null ? "None" : number(game.game_score, 1));

/**
 * @param {Answer} answer
 * @param {number} at The place of the game to show in full.
 * @param {(rules: string) => void} onChoose
 */
export function results(answer, at, onChoose) {
  const [game, shown] = [answer.comparison.games[at], answer.shown[at]];
  const rounds = answer.comparison.games.reduce((sum, one) => sum + one.rounds, 0);
  const assumed = shown.assumptions.map(([label, words]) => `${label}: ${words}. `);
  return [
    summary(game, shown, answer.comparison.names[at]),
    answer.shown.length > 1 && ranking(answer, at, onChoose),
    h(
      "div",
      { class: "columns" },
      panel("What to bet", h("p", { class: "lab-ramp" }, capital(shown.ramp)), rampPlot(game)),
      panel(`A trip of ${counted(game.trip.hours, "hour")}`, tripLine(game), fanPlot(game, shown)),
    ),
    game.costs.length > 0 && costs(game, shown),
    panel("The edge at each count", edgePlot(game), disclosure("As a table", byCountTable(game))),
    h(
      "p",
      { class: "help" },
      assumed,
      `From ${counted(rounds, "round")} with seed ${answer.comparison.seed}, with the luck of the `,
      "cards taken out. ± is one standard error. It assumes that the casino lets you play on.",
    ),
  ];
}

/** @param {Game} game @param {Shown} shown @param {string} name */
function summary(game, shown, name) {
  const hours = game.n0 && game.n0 / game.rounds_dealt_per_hour;
  const asBet = game.score == null ? "no edge as bet" : `${number(game.score, 1)} as bet`;
  const error = within(game.game_score_standard_error, (size) => `${number(size, 2)}; `);
  const swing = `swings of ${money(game.sd_per_hour, { places: 0 })}`;
  return panel(
    [name, h("span", { class: "muted lab-dealt" }, ` ${shown.dealt}`)],
    h(
      "div",
      { class: "stats" },
      stat(
        "Win per hour",
        hourly(game),
        `${within(game.win_per_hour_standard_error, cents)}; ${swing}`,
      ),
      stat(explained("Risk of ruin"), percent(game.risk_of_ruin), `with ${money(game.bankroll)}`),
      stat(explained("Game's SCORE"), score(game), error + asBet),
      stat(
        explained("N0"),
        hours ? counted(Math.round(hours), "hour") : "Never",
        hours && `${compact(Number(game.n0.toPrecision(3)))} rounds`,
      ),
    ),
    game.ev <= 0 && note("wrong", "This play loses.", "In the long run, ruin is certain."),
    game.goal && note("plain", null, goalLine(game.goal)),
    shown.warnings.map((text) => note("warning", null, text)),
    shown.hints.length > 0 && note("hint", null, ...shown.hints),
  );
}

/** @param {Answer} answer @param {number} chosen @param {(rules: string) => void} onChoose */
function ranking({ comparison: { games, names }, shown, verdicts }, chosen, onChoose) {
  const rows = games.map((game, at) => [
    button([`${at + 1}. ${names[at]}`, h("span", { class: "help" }, shown[at].dealt)], {
      kind: "quiet",
      class: "lab-choice",
      "aria-pressed": at === chosen,
      onclick: () => onChoose(shown[at].rules),
    }),
    [
      score(game),
      h(
        "div",
        { class: "help" },
        within(game.game_score_standard_error, (size) => number(size, 2)),
      ),
    ],
    hourly(game),
    percent(game.risk_of_ruin),
  ]);
  return panel(
    "Side by side",
    h(
      "div",
      { class: "lab-ranking" },
      dataTable("The games, best first", ["Game", "SCORE", "Per hour", "Ruin"], rows),
      scorePlot(games),
    ),
    note("plain", null, ...verdicts),
  );
}

/** @param {Game} game @param {Shown} shown */
function costs(game, shown) {
  const rows = shown.costs.map((name, at) => {
    const cost = game.costs[at];
    const error = within(cost.win_per_hour_standard_error, cents);
    return [capital(name), `${cents(cost.win_per_hour)} ${error}`, number(cost.score, 1)];
  });
  const title = "What cover and errors cost";
  return panel(title, dataTable(title, ["Cause", "Per hour", "SCORE"], rows));
}

/** @param {Game} game */
function tripLine({ trip }) {
  return h(
    "p",
    { class: "help" },
    `Expect ${money(trip.expected, { signed: true, places: 0 })}. `,
    `You end ahead ${percent(trip.chance_ahead, 0)} of the time, `,
    `and ruined ${percent(trip.risk_of_ruin)}.`,
  );
}

/** @param {{amount: number, chance: number, hours: number | null}} goal */
function goalLine({ amount, chance, hours }) {
  const time = hours == null ? "" : `, after ${counted(Math.round(hours), "hour")} on average`;
  return `You reach ${money(amount)} before ruin ${percent(chance)} of the time${time}.`;
}
