// The games that stand side by side.

import { get } from "../../kit/api.js";
import { button, select, showValue } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { percent } from "../../kit/format.js";
import { pickRules, rulesInForce } from "../../shell/rules.js";

/** @import { Rules } from "../../shell/rules.js" */
/** @import { Inputs } from "./inputs.js" */

const USUAL_DEPTH = 0.75;
const DEPTHS = [0.5, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9];

/** @param {Inputs} inputs @param {number} most */
export async function gameList(inputs, most) {
  const texts = inputs.get("games").split("|").filter(Boolean).slice(0, most);
  const read = await Promise.allSettled(texts.map((rules) => get("/api/rules", { rules })));
  /** @type {Rules[]} */
  const games = read.flatMap((one) => (one.status === "fulfilled" ? [one.value] : []));
  const unread = texts.filter((_, at) => read[at].status === "rejected");
  if (!games.length) games.push(rulesInForce());
  /** Each game's name, whatever its penetration, by its text. @type {Map<string, string>} */
  const names = new Map();
  const element = h("div", { class: "stack lab-games" });
  const text = () => games.map((game) => game.text).join("|");

  /** @param {number} at @param {Rules[]} replacement @param {string} [focus] */
  async function change(at, replacement, focus = "button") {
    games.splice(at, 1, ...replacement);
    inputs.set("games", text());
    await draw();
    const near = element.children[Math.min(at, games.length - 1)].querySelector(focus);
    if (near instanceof HTMLElement) near.focus();
  }

  /** @param {number} at */
  async function pick(at) {
    const start = (games[at] ?? games[0]).text;
    const game = await pickRules({ start, title: "A game to try", confirm: "Use this game" });
    if (game) change(at, [game]);
  }

  /** @param {Rules} game @param {number} at */
  function row(game, at) {
    const depths = [...new Set([...DEPTHS, Number(game.fields.penetration)])].sort();
    const depth = select(
      depths.map((share) => ({ value: String(share), label: `${percent(share, 0)} dealt` })),
      "",
      async (value) => {
        const deeper = await get("/api/rules", { rules: game.text, field: "penetration", value });
        change(at, [deeper], "select");
      },
      { "aria-label": `Penetration of game ${at + 1}` },
    );
    showValue(depth, String(Number(game.fields.penetration)));
    const remove = { "aria-label": `Remove game ${at + 1}`, onclick: () => change(at, []) };
    return h(
      "div",
      { class: "lab-game" },
      button(names.get(game.text), { "aria-haspopup": "dialog", onclick: () => pick(at) }),
      depth,
      games.length > 1 && button(null, { kind: "quiet", icon: "minus", ...remove }),
    );
  }

  /** @param {Rules} game */
  async function name(game) {
    const usual = { rules: game.text, field: "penetration", value: USUAL_DEPTH };
    if (!names.has(game.text)) {
      names.set(game.text, (game.preset ? game : await get("/api/rules", usual)).name);
    }
  }

  async function draw() {
    await Promise.all(games.map(name));
    const add = { onclick: () => pick(games.length), "aria-haspopup": "dialog" };
    fill(
      element,
      games.map(row),
      games.length < most && button("Add a game", { kind: "quiet", icon: "plus", ...add }),
    );
  }

  await draw();
  return { element, text, names, unread };
}
