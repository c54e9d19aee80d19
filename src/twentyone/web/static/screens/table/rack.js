// The chips that a bet is made with. Digits set it too.

import { announce, toast } from "../../kit/announce.js";
import { messageOf } from "../../kit/api.js";
import { chip, CHIPS } from "../../kit/chip.js";
import { button, enable } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { money } from "../../kit/format.js";
import { onKeys } from "../../kit/keys.js";

/** @import { Stake, View } from "./view.js" */

const IN_THE_RACK = CHIPS.slice(0, 5);
/** Digits that come within this long of each other are one number. */
const TYPING_MS = 1500;

/**
 * @param {import("./dock.js").Table} table
 * @param {() => boolean} open Whether a bet may be changed now.
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function chipRack(table, open, onChange, signal) {
  /** @type {View} */
  let view;
  /** @type {number | null} A bet that the server has not taken yet. */
  let draft = null;
  let typed = { digits: "", at: 0 };
  let placing = Promise.resolve();

  const bet = () => draft ?? view.stake.bet;
  const ready = () => bet() >= (view.ask.least ?? 0);
  const total = h("span", { class: "deal-total" });
  const clear = button("Clear", {
    kind: "quiet",
    small: true,
    "aria-label": "Clear the bet",
    onclick: () => change(0),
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
      onclick: () => change(bet() + value),
    }),
  );
  const element = h(
    "div",
    { class: "rack", role: "group", "aria-label": "Your bet" },
    clear,
    chips,
    more,
  );
  const digitKeys = [..."0123456789"].map((digit) => [digit, () => type(digit)]);
  onKeys(
    { ...Object.fromEntries(digitKeys), backspace: () => change(Math.floor(bet() / 10)) },
    signal,
  );

  /** @param {string} digit */
  function type(digit) {
    const now = performance.now();
    typed = { digits: (now - typed.at < TYPING_MS ? typed.digits : "") + digit, at: now };
    change(Number(typed.digits));
  }

  /** @param {number} amount */
  function change(amount) {
    if (!open()) return;
    const wanted = (draft = Math.round(amount * 100) / 100);
    drawn();
    announce(`Bet ${money(wanted)}.`);
    if (!ready()) return;
    placing = placing.then(async () => {
      if (draft !== wanted || !open()) return;
      await table.place({ bet: wanted }).catch((error) => open() && toast(messageOf(error)));
      if (draft !== wanted) return;
      draft = null;
      if (open()) drawn();
    });
  }

  function drawn() {
    showTotal();
    table.onStake({ ...view.stake, bet: bet() });
    onChange();
  }

  function showTotal() {
    const { spots, side_bets } = view.stake;
    const each = side_bets.reduce((sum, side) => sum + Number(side.amount), bet());
    fill(total, spots > 1 ? `${spots} × ${money(each)}` : money(each));
  }

  async function openBets() {
    const { betsDialog } = await import("./bets.js");
    await betsDialog(view.stake, async (stake) => {
      await table.place(stake);
      draft = null;
      drawn();
    });
  }

  /** @param {View} next */
  function show(next) {
    if (next.turn !== view?.turn) draft = null;
    view = next;
    showTotal();
    if (draft !== null) table.onStake({ ...view.stake, bet: draft });
  }

  /** @param {boolean} on */
  function light(on) {
    for (const control of [clear, ...chips, more]) enable(control, on);
  }

  return { element, total, show, light, ready, stake: () => ({ bet: bet() }) };
}
