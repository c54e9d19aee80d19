// The drills that the rules in force leave room for, and how the player stands in each.

import { address, get } from "../../kit/api.js";
import { card } from "../../kit/card.js";
import { chip } from "../../kit/chip.js";
import { button } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { invitation } from "../../kit/invitation.js";
import { heading, load, panel } from "../../kit/layout.js";
import { term } from "../../kit/term.js";
import { trayPicture } from "../../kit/tray.js";
import { progressBar, recentAnswers } from "./progress.js";

/** @import { ListedDrill } from "./replies.js" */

/** @param {...string} codes */
const fan = (...codes) => h("div", { class: "cards" }, codes.map(card));
/** @param {string} text */
const sign = (text) => h("b", null, text);

/** @type {Record<string, () => import("../../kit/dom.js").Child>} */
const EMBLEMS = {
  basic: () => fan("Ks", "6h", "As"),
  hard: () => fan("Qc", "6d"),
  soft: () => fan("Ah", "7s"),
  pairs: () => fan("8s", "8d"),
  long: () => fan("4h", "5c", "7d"),
  doubled: () => [fan("6c", "5h", "3s"), chip(25)],
  free: () => [fan("9h", "8c"), chip("free")],
  switch: () => [fan("Qc"), sign("⇄")],
  count: () => [fan("5d"), sign("+1")],
  table: () => [fan("2c", "Jh"), fan("9s")],
  tray: () => trayPicture({ discards: 140, size: 312, deck_size: 52 }),
  "true-count": () => sign("6 ÷ 2"),
  bets: () => [chip(5), chip(25), chip(100)],
  indices: () => [fan("Kd"), sign("≥ 3")],
};

/** The drills with plays that the whole chart's drill does not ask. */
const APART = ["long", "switch"];
const KNOWN =
  "A play is known if you got it right the last time that it came up, here or at the table. Plays that nobody gets wrong are left out.";
const BY_THE_PLAN = "Every drill now goes by its game, its count, its bets and its indices.";
const COUNTING =
  "Keeping a tally of the cards that have been dealt, to tell when the rest of the shoe favours you.";

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, { signal }) {
  const listed = await get("/api/drills", {}, signal);
  const planned = listed.filter((one) => one.plan);
  const [first, others] = [listed[0], listed.slice(planned.length ? 0 : 1)];
  const ways = planned.map((one) => button(one.title, { icon: "play", href: link(one) }));
  const kinds = h("div", { class: "kinds" });
  const tiles = new Map(others.map((one) => [one.drill, tile(one)]));
  /** @param {boolean} chart */
  const group = (chart) =>
    others.filter((one) => one.about_the_chart === chart).map((one) => tiles.get(one.drill));
  const start = button("Start drilling", { icon: "play", href: link(first) });
  fill(
    root,
    heading("Drills", "Quick questions on what you find hardest, for the rules in force."),
    h(
      "div",
      { class: "columns" },
      planned.length
        ? invitation(`Your plan: ${planned[0].plan}`, BY_THE_PLAN, ["5d", "Ks"], ...ways)
        : invitation(first.title, first.line, ["Ks", "6h", "As"], start),
      panel(["The plays that you ", term("know", KNOWN)], kinds),
    ),
    h("h2", null, "One kind of hand"),
    h("div", { class: "tiles" }, group(true)),
    group(false).length > 0 && [
      h("h2", null, term("Counting cards", COUNTING)),
      h("div", { class: "tiles" }, group(false)),
    ],
  );
  await load(kinds, async () => {
    const [whole, ...parts] = await get("/api/drills/progress", {}, signal);
    for (const one of [whole, ...parts])
      tiles.get(one.drill)?.lastElementChild?.replaceWith(status(one));
    const apart = parts.flatMap((one) => (APART.includes(one.drill) ? one.progress : []));
    const byTitle = new Map([...whole.progress, ...apart].map((kind) => [kind.title, kind]));
    return [...byTitle.values()].map((one) =>
      progressBar(one, { drill: one.kind === "pair" ? "pairs" : one.kind }),
    );
  });
}

/** @param {ListedDrill} one */
function link({ drill }) {
  return address("/drills", { drill });
}

/** @param {string} drill */
function emblem(drill) {
  return h("div", { class: "emblem-box", "aria-hidden": true }, EMBLEMS[drill]?.());
}

/** @param {ListedDrill} one */
function tile(one) {
  return h(
    "div",
    { class: "panel tile" },
    emblem(one.drill),
    h("h3", null, h("a", { href: link(one) }, one.title)),
    h("p", { class: "help" }, one.line),
    status(one),
  );
}

/** @param {ListedDrill} one */
function status({ drill, about_the_chart: chart, progress, recent }) {
  if (!chart) return recentAnswers(recent);
  return progress.length
    ? progressBar({ ...together(progress), title: "" }, { drill })
    : h("div", { class: "progress" });
}

/** @param {import("./replies.js").KindProgress[]} kinds */
function together(kinds) {
  return kinds.reduce((all, { plays, known, missed }) => ({
    ...all,
    plays: all.plays + plays,
    known: all.known + known,
    missed: all.missed + missed,
  }));
}
