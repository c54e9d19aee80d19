// The lab's inputs: the options of `simulate`, as the user typed them. The address holds them.

/** @import { Place } from "../../shell/router.js" */
/** @import { Given, LabForm, Refused } from "./replies.js" */

export class Inputs {
  /** Called after each change. */
  onChange = () => {};
  /** The games that the inputs are for. @type {{refused: Refused}[]} */
  games = [];

  /** @param {Pick<Place, "params" | "remember">} place @param {LabForm} form */
  constructor(place, form) {
    this.place = place;
    this.form = form;
    const all = [...form.groups.flatMap((group) => group.options), ...form.per_game.flat()];
    this.options = Object.fromEntries(all.map((option) => [option.name, option]));
  }

  /** What the user gave, or "". @param {string} name */
  typed(name) {
    return this.place.params.get(name) ?? "";
  }

  /** What the user gave, or else the default, unless another input has displaced that.
   * @param {string} name
   * @returns {string}
   */
  get(name) {
    const option = this.options[name];
    const displaced = option?.excludes.some((other) => this.typed(other) && this.applies(other));
    return this.typed(name) || (displaced ? "" : (option?.default ?? ""));
  }

  /** An empty value takes an input away. @param {Given} values */
  set(values) {
    const given = Object.keys(values).filter((name) => values[name]);
    const displaced = given.flatMap((name) => this.options[name]?.excludes ?? []);
    this.place.remember({ ...Object.fromEntries(displaced.map((name) => [name, ""])), ...values });
    this.onChange();
  }

  /** Whether an option goes with the kind of bets that is chosen. @param {string} name */
  applies(name) {
    const kinds = this.options[name].for_bets;
    return kinds.length === 0 || kinds.includes(this.get("bets"));
  }

  /** An option's menu, less what any of the games cannot take. @param {string} name */
  offered(name) {
    const refused = this.games.flatMap((game) => game.refused[name] ?? []);
    return this.options[name].offered.filter((value) => !refused.includes(value));
  }

  /** What to ask the server. @returns {Given} */
  given() {
    const typed = [...this.place.params.keys()].filter((name) => this.typed(name));
    const names = [...Object.keys(this.form.opening), ...typed];
    /** @param {string} name */
    const counts = (name) => name === "games" || (name in this.options && this.applies(name));
    const pairs = names.filter(counts).map((name) => [name, this.get(name)]);
    return Object.fromEntries(pairs.filter(([, value]) => value));
  }

  /** Those that decide the cards, and those that a finished run answers for. @param {Given} given */
  split(given) {
    /** @type {{play: Given, money: Given}} */
    const parts = { play: {}, money: {} };
    for (const [name, value] of Object.entries(given)) {
      parts[this.options[name]?.new_run === false ? "money" : "play"][name] = value;
    }
    return parts;
  }

  /** The labels of the inputs in which two questions differ. @param {Given} one @param {Given} other */
  differences(one, other) {
    const names = Object.keys({ ...one, ...other }).filter((name) => one[name] !== other[name]);
    return [...new Set(names.map((name) => this.options[name]?.label ?? "Games"))];
  }
}
