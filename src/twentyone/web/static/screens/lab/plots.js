// The lab's plots.

import { compact, money, percent, signedCount } from "../../kit/format.js";
import { dataTable } from "../../kit/layout.js";
import { plot } from "../../kit/plot.js";

/** @import { Game, Shown } from "./results.js" */

const RARE = 0.002;

/** @param {number} amount */
const dollars = (amount) => compact(Number(amount.toPrecision(3))).replace(/\d/, "$$$&");

/** @param {Game} game @returns {Record<string, any>[]} */
function rows(game) {
  /** @type {Record<string, any>[]} */
  const all = game.by_true_count ?? game.by_running_count;
  return all.map((row) => ({ ...row, count: row.true_count ?? row.running_count }));
}

/** Without the rare counts at either end. @param {Game} game */
function common(game) {
  const all = rows(game);
  const often = all.map((row) => row.frequency > RARE);
  return all.slice(often.indexOf(true), often.lastIndexOf(true) + 1);
}

/** @param {Game} game */
function countAxis(game) {
  const label = game.by_true_count ? "True count" : "Running count";
  return { label, whole: true, format: signedCount };
}

/** @param {Game} game */
export function rampPlot(game) {
  const bets = common(game).map((row) => [
    row.count,
    row.share_played && row.bet_money * row.spots,
  ]);
  return plot({
    title: "The whole bet at each count",
    x: countAxis(game),
    y: { label: "Bet", format: dollars },
    series: [{ kind: "bars", points: bets }],
  });
}

/** @param {Game} game */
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

/** @param {Game} game @param {Shown} shown */
export function fanPlot(game, { fan }) {
  /** @param {...number} columns */
  const points = (...columns) => fan.map((row) => [row[0], ...columns.map((at) => row[at])]);
  const near = game.goal && game.goal.amount < fan[fan.length - 1][5];
  return plot({
    title: "Where the bankroll may stand as the hours go by",
    x: { label: "Hours", format: (hours) => compact(Number(hours.toPrecision(3))) },
    y: { label: "Bankroll", format: dollars },
    series: [
      { kind: "band", name: "95% of trips", look: 4, points: points(1, 5) },
      { kind: "band", name: "Half of trips", look: 0, points: points(2, 4) },
      { kind: "line", name: "Median", look: 0, points: points(3) },
    ],
    marks: [{ y: game.bankroll }, ...(near ? [{ y: game.goal.amount, label: "Goal" }] : [])],
    height: 232,
  });
}

/** @param {Game[]} games */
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

/** @param {Game} game */
export function byCountTable(game) {
  const cells = rows(game).map((row, at, all) => [
    (at === 0 ? "≤" : at === all.length - 1 ? "≥" : "") + signedCount(row.count),
    row.share_played ? `${row.spots > 1 ? `${row.spots} × ` : ""}${money(row.bet_money)}` : "Watch",
    percent(row.frequency, 2),
    percent(row.ev, 2, { signed: true }),
    percent(row.standard_error, 2),
  ]);
  const headers = [countAxis(game).label, "Bet", "How often", "Edge", "±"];
  return dataTable("Each count", headers, cells);
}
