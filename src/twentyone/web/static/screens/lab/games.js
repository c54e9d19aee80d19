// The games that stand side by side, each with its depth and any limits and pace of its own.

import { get } from "../../kit/api.js";
import { button, select } from "../../kit/controls.js";
import { fill, h, set } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { disclosure, note } from "../../kit/layout.js";
import { pickRules } from "../../shell/rules.js";
import { optionField } from "./fields.js";

/** @import { Inputs } from "./inputs.js" */
/** @import { Given, LabGame } from "./replies.js" */

/** With no rules, the rules in force. @param {Given} [asked] */
const readGame = (asked) => get("/api/lab/game", asked);

/** @param {Inputs} inputs */
export async function gameList(inputs) {
  const perGame = inputs.form.per_game;
  const most = perGame.length;
  const texts = inputs.typed("games").split("|").filter(Boolean).slice(0, most);
  const read = await Promise.allSettled(texts.map((rules) => readGame({ rules })));
  const games = read.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  const unread = read.flatMap((one) => (one.status === "rejected" ? [one.reason] : []));
  if (!games.length) games.push(await readGame());
  inputs.games = games;
  const element = h("div", { class: "stack lab-games" });
  const text = () => games.map((game) => game.text).join("|");

  /** @param {number} at @param {LabGame} game @param {string} focus */
  function replace(at, game, focus) {
    games[at] = game;
    inputs.set({ games: text() });
    draw(at, focus);
  }

  /** The games after it move up, and their own limits with them. @param {number} at */
  function remove(at) {
    games.splice(at, 1);
    const moved = perGame.slice(at).flatMap((options, after) => {
      const next = perGame[at + after + 1];
      return options.map(({ name }, which) => [name, next ? inputs.typed(next[which].name) : ""]);
    });
    inputs.set({ games: text(), ...Object.fromEntries(moved) });
    draw(Math.min(at, games.length - 1), "button");
  }

  /** @param {number} at */
  async function pick(at) {
    const start = (games[at] ?? games[0]).text;
    const rules = await pickRules({ start, title: "A game to try", confirm: "Use this game" });
    if (rules) replace(at, await readGame({ rules: rules.text }), "button");
  }

  /** @param {LabGame} game @param {number} at */
  function row(game, at) {
    /** @param {string} penetration */
    const deepen = async (penetration) =>
      replace(at, await readGame({ rules: game.text, penetration }), "select");
    const label = `Penetration of game ${at + 1}`;
    const removal = { "aria-label": `Remove game ${at + 1}`, onclick: () => remove(at) };
    return h(
      "div",
      { class: "stack", role: "group", "aria-label": `Game ${at + 1}` },
      h(
        "div",
        { class: "lab-game" },
        button(game.name, { "aria-haspopup": "dialog", onclick: () => pick(at) }),
        games.length > 1 && button(null, { kind: "quiet", icon: "minus", ...removal }),
      ),
      select(game.depths, game.penetration, deepen, { "aria-label": label }),
      game.warning ? note("warning", null, withTerms(game.warning)) : null,
      ownLimits(at),
    );
  }

  /** One game alone needs none. @param {number} at */
  function ownLimits(at) {
    const options = perGame[at];
    const open = options.some(({ name }) => inputs.typed(name));
    if (games.length < 2 && !open) return null;
    const fields = options.map((option) => optionField(inputs, option));
    for (const { show } of fields) show();
    const body = h("div", { class: "fields" }, ...fields.map(({ element }) => element));
    return set(disclosure("Its own limits and pace", body), { open });
  }

  /** @param {number} [at] The game to focus on. @param {string} [focus] */
  function draw(at, focus) {
    const add = { onclick: () => pick(games.length), "aria-haspopup": "dialog" };
    fill(
      element,
      games.map(row),
      games.length < most && button("Add a game", { kind: "quiet", icon: "plus", ...add }),
    );
    const near = focus && element.children[at ?? 0].querySelector(focus);
    if (near instanceof HTMLElement) near.focus();
  }

  draw();
  return { element, text, unread };
}
