// The lab's plots.

import { compact, percent, signedCount } from "../../kit/format.js";
import { plot } from "../../kit/plot.js";

/** @import { LabShown, Simulation } from "./replies.js" */

const RARE = 0.002;

/** @param {number} amount */
const dollars = (amount) => compact(Number(amount.toPrecision(3))).replace(/\d/, "$$$&");

/** @param {Simulation} game */
function rows(game) {
  const all = game.by_true_count ?? game.by_running_count ?? [];
  return all.map((row) => ({ ...row, count: row.true_count ?? row.running_count ?? 0 }));
}

/** Without the rare counts at either end. @param {Simulation} game */
function common(game) {
  const all = rows(game);
  const often = all.map((row) => row.frequency > RARE);
  return all.slice(often.indexOf(true), often.lastIndexOf(true) + 1);
}

/** @param {Simulation} game */
function countAxis(game) {
  const label = game.by_true_count ? "True count" : "Running count";
  return { label, whole: true, format: signedCount };
}

/** @param {Simulation} game */
export function rampPlot(game) {
  const bets = common(game).map((row) => [
    row.count,
    row.share_played && row.bet_money * row.spots * (game.rules.switch ? 2 : 1),
  ]);
  return plot({
    title: "The whole bet at each count",
    x: countAxis(game),
    y: { label: game.rules.switch ? "Both bets" : "Bet", format: dollars },
    series: [{ kind: "bars", points: bets }],
  });
}

/** @param {Simulation} game */
export function edgePlot(game) {
  const edges = common(game).map((row) => [row.count, row.ev, row.standard_error ?? 0]);
  return plot({
    title: "The player's edge at each count: bars above the line win",
    x: countAxis(game),
    y: { label: "Your edge", format: (share) => percent(share, 1) },
    series: [{ kind: "bars", points: edges }],
    height: 240,
  });
}

/** @param {Simulation} game @param {LabShown} shown */
export function fanPlot(game, { fan }) {
  /** @param {...number} columns */
  const points = (...columns) => fan.map((row) => [row[0], ...columns.map((at) => row[at])]);
  const start = fan[0][1];
  const goal = start + (game.goal?.amount ?? Infinity) - (game.bankroll ?? 0);
  const near = goal < fan[fan.length - 1][5];
  return plot({
    title: "Where the money in pocket may stand as the hours go by",
    x: { label: "Hours", format: (hours) => compact(Number(hours.toPrecision(3))) },
    y: { label: "In pocket", format: dollars },
    series: [
      { kind: "band", name: "95% of trips", look: 4, points: points(1, 5) },
      { kind: "band", name: "Half of trips", look: 0, points: points(2, 4) },
      { kind: "line", name: "Median", look: 0, points: points(3) },
    ],
    marks: [{ y: start }, ...(near ? [{ y: goal, label: "Goal" }] : [])],
    height: 232,
  });
}

/** @param {Simulation[]} games */
export function scorePlot(games) {
  const points = games.map((game, at) => [
    at,
    game.game_score ?? 0,
    game.game_score_standard_error ?? 0,
  ]);
  return plot({
    title: "Each game's SCORE, best first",
    x: { names: games.map((_, at) => String(at + 1)) },
    y: { label: "Game's SCORE" },
    series: [{ kind: "bars", points }],
    height: 180,
  });
}
