// The whole stake: any amount, up to three spots, and side bets with what each costs.

import { get } from "../../kit/api.js";
import { button, field, input, segmented } from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { capital, edge } from "../../kit/format.js";
import { disclosure, failure } from "../../kit/layout.js";
import { amountOf } from "./typing.js";

/** @import { Stake } from "./replies.js" */

/** @param {Stake} stake @param {(stake: object) => Promise<void>} place */
export async function betsDialog(stake, place) {
  const menu = await get("/api/table/menu");
  const closed = new AbortController();
  const trouble = h("div", { class: "dialog-trouble" });
  const offered = Object.keys(menu.stake.spots.choices);
  const uneven = new Set(stake.bets).size > 1;
  const boxes = offered.map((_, at) =>
    input(at === 0 || uneven ? (stake.bets[at] ?? "") : "", {
      inputmode: "decimal",
      placeholder: at ? "As on spot 1" : null,
    }),
  );
  const amounts = boxes.map((box, at) =>
    field(at ? `On spot ${at + 1}` : `${menu.stake.bet.label}, in dollars`, box),
  );
  let spots = stake.spots;
  chooseSpots(String(spots));
  const sides = menu.side_bets.map((kind) => sideBet(kind, stake, closed.signal));

  /** @param {string} chosen */
  function chooseSpots(chosen) {
    spots = Number(chosen);
    amounts.forEach((amount, at) => (amount.hidden = at >= spots));
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const first = boxes[0].value.trim() || stake.bet;
    const bet = boxes
      .slice(0, spots)
      .map((box) => box.value.trim() || first)
      .join("+");
    try {
      await place({ bet, spots, side_bets: sides.map((side) => side.stake()) });
      box.close();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }

  const form = h(
    "form",
    { class: "stack", id: "bets", onsubmit: submit },
    h(
      "div",
      { class: "fields", style: { "--field": "9rem" } },
      amounts[0],
      segmented(menu.stake.spots.label, offered, String(spots), chooseSpots),
      amounts.slice(1),
    ),
    stake.hands > 1 &&
      h("p", { class: "help" }, `A spot has ${stake.hands} hands, and its bet is on each.`),
    h("h3", { class: "dialog-part" }, "Side bets, on each hand"),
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
 * @param {Stake} stake
 * @param {AbortSignal} signal
 */
function sideBet({ name, title, about }, stake, signal) {
  const placed = stake.side_bets.find((side) => side.name === name);
  const amount = input(placed?.amount ?? "", {
    inputmode: "decimal",
    placeholder: "$0",
    "aria-label": `Bet on ${title}`,
  });
  const worth = h("span", { class: "side-edge" }, "…");
  const table = h("div", { class: "pays", role: "group", "aria-label": `What ${title} pays` });
  const trouble = h("div", { class: "dialog-trouble" });
  const reset = button("Use the usual pays", { small: true, hidden: true, onclick: resetPays });
  /** Only those that differ from the usual ones, which follow the rules. */
  let pays = stake.pays[name] ?? "";
  /** @type {Record<string, number>} */
  let usual = {};

  function changePays() {
    const boxes = [...table.querySelectorAll("input")];
    const edited = boxes.filter((box) => !["", String(usual[box.name])].includes(box.value.trim()));
    pays = edited.map((box) => `${box.name}=${box.value.trim()}`).join(" ");
    price();
  }

  function resetPays() {
    for (const box of table.querySelectorAll("input")) box.value = String(usual[box.name]);
    changePays();
  }

  async function price() {
    reset.hidden = !pays;
    try {
      const priced = await get("/api/table/side-bet", { name, pays }, signal);
      usual = priced.usual;
      fill(worth, edge(priced.ev).join(" "), pays && ", at your pays");
      fill(trouble);
      if (!table.firstChild) fill(table, Object.entries(priced.pays).map(payLine));
    } catch (error) {
      fill(worth, "Not priced");
      fill(trouble, failure(error));
    }
  }

  /** @param {[string, number]} line */
  function payLine([outcome, pay]) {
    const box = input(pay, { name: outcome, inputmode: "decimal", onchange: changePays });
    return h("label", null, h("span", null, capital(outcome.replaceAll("_", " "))), box, " to 1");
  }

  const details = disclosure(
    [h("span", null, title, worth)],
    h("p", { class: "help" }, `${about} If your casino pays otherwise, change the figures.`),
    table,
    reset,
    trouble,
  );
  return {
    element: h("div", { class: "side-bet" }, details, amount),
    price,
    stake: () => ({
      name,
      amount: amountOf(amount.value) === 0 ? null : amount.value,
      pays: pays || "usual",
    }),
  };
}
