// The lab's inputs. The address holds each one that is not at its usual value.

import { field, input, select, slider, toggle } from "../../kit/controls.js";

/** @import { Choice } from "../../kit/controls.js" */
/** @import { Child } from "../../kit/dom.js" */
/** @import { Place } from "../../shell/router.js" */

/** These change the cards that are dealt, so they take a new run. @type {Record<string, string>} */
const PLAY = {
  seed: "",
  score_precision: "0.3",
  count: "hi-lo",
  indices: "generated",
  count_by: "",
  ace_side_count: "false",
  deck_rounding: "",
  count_rounding: "",
  spots: "1",
  players: "0",
  enter_at: "",
  exit_below: "",
  leave_below: "",
  raise_after_loss: "true",
  lower_after_win: "true",
  max_jump: "",
  play_errors: "",
  count_errors: "",
};

/** A finished run answers for any of these. @type {Record<string, string>} */
const MONEY = {
  bets: "simple",
  ramp: "0:1, 2:4, 4:8",
  bankroll: "25000",
  spread: "12",
  risk: "0.05",
  table_min: "10",
  table_max: "",
  watch_below: "",
  steps: "4",
  amounts: "",
  goal: "",
  hours: "100",
  rounds_per_hour: "100",
  search_minutes: "5",
};

export class Inputs {
  /** @param {Place} place @param {(takesARun: boolean) => void} onChange */
  constructor(place, onChange) {
    this.place = place;
    this.onChange = onChange;
  }

  /** @param {string} name */
  get(name) {
    return this.place.params.get(name) ?? PLAY[name] ?? MONEY[name] ?? "";
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.place.remember({ [name]: value === (PLAY[name] ?? MONEY[name]) ? null : value });
    this.onChange(!(name in MONEY));
  }

  play() {
    return Object.fromEntries(Object.keys(PLAY).map((name) => [name, this.get(name)]));
  }

  /**
   * The bets and money that have a say.
   * @param {Record<string, string>} play That of the run which is to answer.
   */
  money(play) {
    const all = Object.fromEntries(Object.keys(MONEY).map((name) => [name, this.get(name)]));
    const { ramp, steps, amounts, spread, watch_below, search_minutes, ...always } = all;
    return {
      ...always,
      ...(all.bets === "own" ? { bets: ramp } : { spread, watch_below }),
      ...(all.bets === "simple" && { steps, amounts }),
      ...((play.exit_below || play.leave_below) && { search_minutes }),
    };
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {{help?: Child, placeholder?: string, inputmode?: string}} [options]
   */
  box(name, label, { help, ...props } = {}) {
    const box = input(this.get(name), props);
    box.addEventListener("change", () => this.set(name, box.value.trim()));
    return field(label, box, help);
  }

  /** @param {string} name @param {string} label @param {Choice[]} choices @param {Child} [help] */
  menu(name, label, choices, help) {
    const value = this.get(name);
    const offered = choices.some((one) => (typeof one === "string" ? one : one.value) === value);
    const menu = select(offered ? choices : [...choices, value], value, (v) => this.set(name, v));
    return field(label, menu, help);
  }

  /** A switch that is on when the input has the value `on`.
   * @param {string} name
   * @param {string} label
   * @param {boolean} on
   */
  toggle(name, label, on) {
    return toggle(label, this.get(name) === String(on), (now) => this.set(name, `${now === on}`));
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {number[]} values
   * @param {(value: number) => string} format
   */
  slider(name, label, values, format) {
    if (!(Number(this.get(name)) > 0)) this.place.remember({ [name]: null });
    const value = Number(this.get(name));
    return slider(label, { values, value, format, onInput: (now) => this.set(name, String(now)) });
  }
}

/** @param {Record<string, string>} labels By value, in their order. @returns {Choice[]} */
export function choices(labels) {
  const all = Object.entries(labels).map(([value, label]) => ({ value, label }));
  return [...all.filter((one) => !one.value), ...all.filter((one) => one.value)];
}
