// The chips that a bet is made with. It can be typed too.

import { announce, toast } from "../../kit/announce.js";
import { messageOf } from "../../kit/api.js";
import { chip, CHIPS } from "../../kit/chip.js";
import { button, enable } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { money } from "../../kit/format.js";
import { onKeys } from "../../kit/keys.js";
import { amountOf, BET_KEYS, typeKey } from "./typing.js";

/** @import { Stake, Table } from "./replies.js" */
/**
 * @typedef {object} TableCalls
 * @property {(reply: string, details?: object) => void} answer
 * @property {(stake: object) => Promise<Table>} place
 * @property {(stake: Stake) => void} onStake The player has changed the bet.
 */

const IN_THE_RACK = CHIPS.slice(0, 5);

/**
 * @param {TableCalls} table
 * @param {() => boolean} open Whether a bet may be changed now.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function chipRack(table, open, onChange, signal) {
  /** @type {Table} */
  let view;
  /** @type {number[] | null} Bets that the server has not taken yet. */
  let draft = null;
  /** @type {import("./typing.js").Typing | null} */
  let typing = null;
  let placing = Promise.resolve();

  const bets = () => draft ?? view.stake.bets;
  const sum = (/** @type {number[]} */ amounts) => amounts.reduce((all, one) => all + one, 0);
  const tooMuch = (amounts = draft) =>
    !!amounts && sum(amounts) / amounts.length > (view.ask.most ?? Infinity) + 1e-6;
  /** Why this bet cannot be dealt to, if it cannot. */
  function obstacle(amounts = draft) {
    const { least = 0, most } = view.ask;
    if (tooMuch(amounts)) return `You have enough for a bet of ${money(most)} at most.`;
    return amounts?.some((amount) => amount < least) ? `The least bet is ${money(least)}.` : "";
  }
  const total = h("span", { class: "deal-total" });
  const clear = button("Clear", {
    kind: "quiet",
    small: true,
    "aria-label": "Clear the bet",
    onclick: () => tap(null),
  });
  const more = button("More bets", {
    kind: "quiet",
    small: true,
    title: "Any amount, more spots, and side bets",
    onclick: openBets,
  });
  const chips = IN_THE_RACK.map((value) =>
    button(chip(value), {
      class: "rack-chip",
      "aria-label": `Add ${money(value)} to the bet`,
      onclick: () => tap(value),
    }),
  );
  const element = h(
    "div",
    { class: "rack", role: "group", "aria-label": "Your bet" },
    clear,
    chips,
    more,
  );
  onKeys(Object.fromEntries(BET_KEYS.map((key) => [key, () => type(key)])), signal);

  /** An amount beyond the bankroll stays in sight, so that Enter never deals to a part of it.
   * @param {string} key
   */
  function type(key) {
    if (!open()) return;
    typing = typeKey(typing, key, performance.now(), bets()[0]);
    const amount = amountOf(typing.text);
    change(bets().map(() => amount));
  }

  /** Adds a chip to every spot, or with null clears them. @param {number | null} value */
  function tap(value) {
    typing = null;
    const amounts = bets().map((bet) => (value ? bet + value : 0));
    if (tooMuch(amounts)) toast(obstacle(amounts));
    else change(amounts);
  }

  /** @param {number[]} amounts */
  function change(amounts) {
    const wanted = (draft = amounts.map((amount) => Math.round(amount * 100) / 100));
    drawn();
    announce(`Bet ${[...new Set(wanted)].map((bet) => money(bet)).join(" and ")}.`);
    if (obstacle()) return;
    placing = placing.then(async () => {
      if (draft !== wanted || !open()) return;
      await table
        .place({ bet: wanted.join("+") })
        .catch((error) => open() && toast(messageOf(error)));
      if (draft !== wanted) return;
      draft = null;
      if (open()) drawn();
    });
  }

  function drawn() {
    showTotal();
    table.onStake({ ...view.stake, bets: bets() });
    onChange();
  }

  function showTotal() {
    const onTheSide = sum(view.stake.side_bets.map((side) => side.amount));
    const each = bets().flatMap((bet) => Array(view.stake.hands).fill(bet + onTheSide));
    const even = each.length > 1 && new Set(each).size === 1;
    fill(total, even ? `${each.length} × ${money(each[0])}` : money(sum(each)));
    if (tooMuch()) fill(total, h("small", null, "not enough money"));
  }

  async function openBets() {
    const { betsDialog } = await import("./bets.js");
    await betsDialog(view.stake, async (stake) => {
      await table.place(stake);
      draft = typing = null;
      drawn();
    });
  }

  /** @param {Table} next */
  function show(next) {
    if (next.turn !== view?.turn) draft = typing = null;
    view = next;
    showTotal();
    if (draft !== null) table.onStake({ ...view.stake, bets: draft });
  }

  /** @param {boolean} on */
  function light(on) {
    for (const control of [clear, ...chips, more]) enable(control, on);
  }

  return { element, total, show, light, obstacle, stake: () => ({ bet: draft?.join("+") }) };
}
