// The table's options: the coach, the company, and a counter's tools.

import { get, upload } from "../../kit/api.js";
import {
  button,
  field,
  filePicker,
  input,
  segmented,
  select,
  showValue,
} from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { capital } from "../../kit/format.js";
import { failure } from "../../kit/layout.js";
import { prefer, preference } from "../../kit/preferences.js";

/** @import { View } from "./view.js" */

const FROM_A_FILE = "Your file, for this visit";
/** @type {Record<string, Record<string, string>>} */
const WORDS = {
  coach: {
    simple: "The simple strategy: a few rules",
    basic: "Basic strategy: the whole chart",
    count: "Basic strategy and your count's indices",
    perfect: "Perfect play for the cards left",
    off: "Nothing: the coach is off",
  },
  counting: { hide: "Hidden", show: "Shown", ask: "Asked at times" },
  deck_rounding: {
    exact: "Exactly",
    quarter: "To a quarter deck",
    half: "To a half deck",
    whole: "To a whole deck",
  },
  count_rounding: { floor: "Down", truncate: "Toward 0", round: "To the nearest" },
  indices: {
    generated: "Made for these rules",
    "illustrious-18": "Illustrious 18",
    "fab-4": "Fab 4",
    both: "Illustrious 18 and Fab 4",
  },
  count: {
    "hi-lo": "Hi-Lo",
    ko: "KO",
    "hi-opt-1": "Hi-Opt I",
    "hi-opt-2": "Hi-Opt II",
    "omega-2": "Omega II",
    "red-7": "Red 7",
  },
  pace: { slow: "Slow", normal: "Normal", fast: "Fast", instant: "At once" },
};

/** A setting's values, in words. @param {string} name @param {string[]} [values] */
export function choicesOf(name, values = Object.keys(WORDS[name])) {
  return values.map((value) => ({ value, label: WORDS[name]?.[value] ?? capital(value) }));
}

/**
 * Each choice takes effect as it is made.
 * @param {View} view
 * @param {(chosen: object) => Promise<View>} send
 */
export async function settingsDialog(view, send) {
  const menu = await get("/api/table/menu");
  const trouble = h("div", { class: "dialog-trouble" });
  const tags = h("span");
  /** Settles once the latest choice has been answered, and says whether it was taken. */
  let taken = Promise.resolve(true);

  /** @param {string} name @param {string | File} value */
  function choose(name, value) {
    taken = taken.then(async () => {
      try {
        view = await send({ [name]: value instanceof File ? await upload(value) : value });
        fill(trouble);
        return true;
      } catch (error) {
        fill(trouble, failure(error));
        return false;
      } finally {
        showInForce();
      }
    });
  }

  function showInForce() {
    fill(tags, view.tags);
    for (const list of form.querySelectorAll("select")) {
      showValue(list, view.settings[list.name] ?? FROM_A_FILE);
    }
  }

  /** What was typed last may just have been refused, and then the reason must be seen first. */
  async function finish() {
    if (await taken) box.close();
    taken = Promise.resolve(true);
  }

  /** @param {string} name @param {string[]} [values] */
  function picker(name, values) {
    return select(choicesOf(name, values), "", (value) => choose(name, value), { name });
  }

  /** @param {string} name @param {string} value @param {object} props @param {string} [ifEmpty] */
  function typed(name, value, props, ifEmpty = "") {
    const entry = input(value === ifEmpty ? "" : value, props);
    entry.addEventListener("change", () => choose(name, entry.value.trim() || ifEmpty));
    return entry;
  }

  /** @param {string} title @param {...HTMLElement} fields */
  function part(title, ...fields) {
    return [h("h3", { class: "dialog-part" }, title), h("div", { class: "fields" }, fields)];
  }

  const players = Array.from({ length: menu.most_players + 1 }, (_, many) => String(many));
  const form = h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "fields" },
      field("The coach judges by", picker("coach")),
      field("Other players", picker("players", players)),
      segmented("Dealing", choicesOf("pace"), preference("pace"), (pace) => prefer("pace", pace)),
    ),
    part(
      "Counting cards",
      field("The count is", picker("counting")),
      field("System", picker("count", menu.counts), tags),
      field("Decks left are judged", picker("deck_rounding", menu.deck_roundings)),
      field("The true count is rounded", picker("count_rounding", menu.count_roundings)),
      field(
        "Tags of your own",
        typed("count", "", { placeholder: "1 1 1 1 1 0 0 0 -1 -1" }),
        "For 2 to 9, then tens, then aces.",
      ),
    ),
    part(
      "Betting and playing by the count",
      field(
        "Bet ramp",
        typed("bets", view.settings.bets, { placeholder: "0:1, 2:4, 4:8" }, "none"),
        "Count:units, so 2:4 bets four units from +2. Each bet is checked against it.",
      ),
      field(
        "Betting unit, in dollars",
        typed("unit", view.settings.unit, { inputmode: "decimal" }),
      ),
      field(
        "Indices",
        picker("indices", menu.indices),
        "The counts at which a play changes, if the coach judges by your count.",
      ),
      filePicker("Use your own index file", (file) => choose("indices", file)),
    ),
  );
  const footer = [trouble, button("Done", { kind: "primary", onclick: finish })];
  const box = dialog("Table options", form, { wide: true, footer });
  showInForce();
}
