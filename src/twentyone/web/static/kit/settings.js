// The fields for the settings that the table and the drills share. See `Settings` in flow/.

import { get, upload } from "./api.js";
import { field, filePicker, input, select, showValue } from "./controls.js";
import { fill, h } from "./dom.js";
import { capital } from "./format.js";
import { failure } from "./layout.js";

/** @typedef {Record<string, string>} Settings */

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
};

/** A setting's values, in words. @param {string} name @param {string[]} [values] */
export function choicesOf(name, values = Object.keys(WORDS[name])) {
  return values.map((value) => ({ value, label: WORDS[name]?.[value] ?? capital(value) }));
}

/**
 * Each choice takes effect as it is made. `trouble` says why one was refused.
 * @param {Settings} settings
 * @param {(chosen: object) => Promise<Settings>} send
 */
export async function settingsFields(settings, send) {
  const menu = await get("/api/table/menu");
  const trouble = h("div", { class: "dialog-trouble" });
  /** @type {Map<string, HTMLSelectElement>} */
  const lists = new Map();
  let taken = Promise.resolve(true);

  /** @param {string} name @param {string | File} value */
  function choose(name, value) {
    taken = taken.then(async () => {
      try {
        settings = await send({ [name]: value instanceof File ? await upload(value) : value });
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
    for (const [name, list] of lists) showValue(list, settings[name] ?? FROM_A_FILE);
  }

  /** @param {string} name @param {string[]} [values] */
  function picker(name, values) {
    const list = select(choicesOf(name, values), "", (value) => choose(name, value));
    lists.set(name, list);
    return list;
  }

  /** @param {string} name @param {string} value @param {object} props @param {string} [ifEmpty] */
  function typed(name, value, props, ifEmpty = "") {
    const entry = input(value === ifEmpty ? "" : value, props);
    entry.addEventListener("change", () => choose(name, entry.value.trim() || ifEmpty));
    return entry;
  }

  const players = Array.from({ length: menu.most_players + 1 }, (_, many) => String(many));
  /** @type {Record<string, HTMLElement>} */
  const fields = {
    coach: field("The coach judges by", picker("coach")),
    players: field("Other players", picker("players", players)),
    counting: field("The count is", picker("counting")),
    count: field("System", picker("count", menu.counts)),
    tags: field(
      "Tags of your own",
      typed("count", "", { placeholder: "1 1 1 1 1 0 0 0 -1 -1" }),
      "For 2 to 9, then tens, then aces.",
    ),
    deck_rounding: field("Decks left are judged", picker("deck_rounding", menu.deck_roundings)),
    count_rounding: field(
      "The true count is rounded",
      picker("count_rounding", menu.count_roundings),
    ),
    bets: field(
      "Bet ramp",
      typed("bets", settings.bets, { placeholder: "0:1, 2:4, 4:8" }, "none"),
      "Count:units, so 2:4 bets four units from +2. Each bet is checked against it.",
    ),
    unit: field("Betting unit, in dollars", typed("unit", settings.unit, { inputmode: "decimal" })),
    indices: field(
      "Indices",
      picker("indices", menu.indices),
      "The counts at which a play changes, if you are judged by your count.",
    ),
    index_file: filePicker("Use your own index file", (file) => choose("indices", file)),
  };
  showInForce();

  /** Whether the latest choice was taken, once it is answered. A refusal is told only once. */
  async function accepted() {
    const latest = await taken;
    taken = Promise.resolve(true);
    return latest;
  }

  return { fields, trouble, accepted };
}
