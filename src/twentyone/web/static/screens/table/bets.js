// The whole stake: any amount, up to three spots, and side bets with what each costs.

import { get, messageOf } from "../../kit/api.js";
import { button, field, input, segmented } from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { capital, percent } from "../../kit/format.js";
import { disclosure, failure } from "../../kit/layout.js";

/** @import { SideStake, Stake } from "./view.js" */

/** @param {Stake} stake @param {(stake: object) => Promise<void>} place */
export async function betsDialog(stake, place) {
  /** @type {{most_spots: number, side_bets: {name: string, title: string, about: string}[]}} */
  const menu = await get("/api/table/menu");
  const closed = new AbortController();
  const trouble = h("div", { class: "dialog-trouble" });
  const bet = input(stake.bet, { inputmode: "decimal" });
  let spots = String(stake.spots);
  const sides = menu.side_bets.map((kind) =>
    sideBet(
      kind,
      stake.side_bets.find((side) => side.name === kind.name),
      closed.signal,
    ),
  );

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await place({ bet: bet.value, spots, side_bets: sides.flatMap((side) => side.stake()) });
      box.close();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  const offered = Array.from({ length: menu.most_spots }, (_, at) => String(at + 1));
  const form = h(
    "form",
    { class: "stack", id: "bets", onsubmit: submit },
    h(
      "div",
      { class: "fields", style: { "--field": "9rem" } },
      field("Bet, in dollars", bet),
      segmented("Spots you play", offered, spots, (chosen) => (spots = chosen)),
    ),
    h("h3", { class: "dialog-part" }, "Side bets, on each spot"),
    h(
      "p",
      { class: "help" },
      "The house edge is the share of a bet that you lose on average, from a full shoe.",
    ),
    h(
      "div",
      null,
      sides.map((side) => side.element),
    ),
  );
  const footer = [trouble, button("Place bets", { kind: "primary", type: "submit", form: "bets" })];
  const box = dialog("Your bets", form, { footer, onClose: () => closed.abort() });
  // One at a time: a browser makes only six requests at once, and the solver may be compiling.
  for (const side of sides) await side.price();
}

/**
 * @param {{name: string, title: string, about: string}} kind
 * @param {SideStake | undefined} placed
 * @param {AbortSignal} signal
 */
function sideBet({ name, title, about }, placed, signal) {
  const amount = input(placed?.amount ?? "", {
    inputmode: "decimal",
    placeholder: "$0",
    "aria-label": `Bet on ${title}`,
  });
  const ownPays = input(placed?.pays ?? "", { onchange: price });
  const edge = h("span", { class: "side-edge" }, "…");
  const pays = h("p", { class: "help" });

  async function price() {
    try {
      const priced = await get("/api/table/side-bet", { name, pays: ownPays.value }, signal);
      /** @type {[string, number][]} */
      const table = Object.entries(priced.pays);
      fill(edge, `${priced.ev > 0 ? "Your" : "House"} edge ${percent(Math.abs(priced.ev), 2)}`);
      fill(
        pays,
        table.map(([outcome, pay]) => `${capital(outcome.replaceAll("_", " "))}: ${pay} to 1. `),
      );
      ownPays.placeholder = table.map(([outcome, pay]) => `${outcome}=${pay}`).join(" ");
    } catch (error) {
      fill(edge, "Not priced");
      fill(pays, messageOf(error));
    }
  }

  const details = disclosure(
    [h("span", null, title, edge)],
    h("p", null, about),
    pays,
    field("Your casino's pays, if they differ", ownPays),
  );
  return {
    element: h("div", { class: "side-bet" }, details, amount),
    price,
    stake: () =>
      /^\$?0*$/.test(amount.value.trim())
        ? []
        : [{ name, amount: amount.value, pays: ownPays.value }],
  };
}
