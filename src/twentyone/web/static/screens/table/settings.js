// The table's options: the coach, the company, and a counter's tools.

import { get } from "../../kit/api.js";
import { button, field, input, segmented, select, showValue } from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { capital } from "../../kit/format.js";
import { failure } from "../../kit/layout.js";
import { prefer, preference } from "../../kit/preferences.js";

/** @import { View } from "./view.js" */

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

/** @param {View} view @param {(chosen: Record<string, string>) => Promise<View>} send */
export async function settingsDialog(view, send) {
  const menu = await get("/api/table/menu");
  const { settings } = view;
  const trouble = h("div", { class: "dialog-trouble" });
  const tags = h("span", null, view.tags);
  let accepted = Promise.resolve(true);

  /** @param {string} name @param {string} value */
  function choose(name, value) {
    accepted = accepted.then(async () => {
      let next = view;
      try {
        next = view = await send({ [name]: value });
        fill(trouble);
        return true;
      } catch (error) {
        fill(trouble, failure(error));
        return false;
      } finally {
        fill(tags, next.tags);
        for (const menu of form.querySelectorAll("select"))
          showValue(menu, next.settings[menu.name]);
        for (const radio of counting.querySelectorAll("input"))
          radio.checked = radio.value === next.settings.counting;
      }
    });
  }
  /** @param {string} name @param {string[]} [values] */
  const picker = (name, values) =>
    select(choicesOf(name, values), settings[name], (value) => choose(name, value), { name });
  /** @param {string} name @param {string} value @param {object} [props] */
  function typed(name, value, props) {
    const box = input(value, {
      ...props,
      onchange: () => choose(name, box.value.trim() || (name === "bets" ? "none" : "")),
    });
    return box;
  }

  const players = Array.from({ length: menu.most_players + 1 }, (_, many) => String(many));
  const counting = segmented("The count is", choicesOf("counting"), settings.counting, (value) =>
    choose("counting", value),
  );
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
    h("h3", { class: "dialog-part" }, "For card counters"),
    h(
      "div",
      { class: "fields" },
      counting,
      field("Count", picker("count", [...new Set([...menu.counts, settings.count])]), tags),
      field("Decks left are judged", picker("deck_rounding", menu.deck_roundings)),
      field("The true count is rounded", picker("count_rounding", menu.count_roundings)),
      field("Indices", picker("indices", menu.indices), "The counts at which a play changes."),
      field(
        "Or tags of your own",
        typed("count", "", { placeholder: "1 1 1 1 1 0 0 0 -1 -1" }),
        "For 2 to 9, then tens, then aces.",
      ),
      field("Betting unit, in dollars", typed("unit", settings.unit, { inputmode: "decimal" })),
      field(
        "Bet ramp",
        typed("bets", settings.bets === "none" ? "" : settings.bets, {
          placeholder: "0:1, 2:4, 4:8",
        }),
        "Count:units, so 2:4 bets four units from +2. Each bet is checked against it.",
      ),
    ),
  );
  const done = button("Done", {
    kind: "primary",
    onclick: async () => ((await accepted) ? box.close() : (accepted = Promise.resolve(true))),
  });
  const box = dialog("Table options", form, { wide: true, footer: [trouble, done] });
}
