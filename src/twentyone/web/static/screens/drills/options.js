// What can be set for a drill. A counter's settings are the table's too.

import { get, post } from "../../kit/api.js";
import { field, input, segmented, select, slider, toggle } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { failure } from "../../kit/layout.js";
import { choicesOf } from "../table/settings.js";

const SPEEDS = [0.25, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10];
/** @type {Record<string, string>} */
const USUAL = { "count-speed": "1", "table-speed": "2", "count-cards": "10", onward: "off" };
/** @type {Record<string, string[]>} */
const SETTINGS = {
  count: ["count"],
  table: ["count"],
  tray: ["deck_rounding"],
  "true-count": ["count", "count_rounding"],
  bets: ["count", "bets", "unit"],
  indices: ["count", "indices"],
};

/** What this browser keeps. @param {string} name */
export function kept(name) {
  return localStorage.getItem(`drills-${name}`) ?? USUAL[name];
}

/** @param {string} name @param {string | number} value */
function keep(name, value) {
  localStorage.setItem(`drills-${name}`, String(value));
}

/** @param {import("./view.js").View} view @param {() => Promise<void>} restart */
export async function options({ drill, settings }, restart) {
  const names = SETTINGS[drill] ?? [];
  const menu = names.length ? await get("/api/table/menu") : {};
  const trouble = h("div");

  /** @param {string} name @param {string} value */
  async function choose(name, value) {
    try {
      await post("/api/drills/settings", { [name]: value });
      fill(trouble);
      await restart();
    } catch (error) {
      fill(trouble, failure(error));
    }
  }
  /** @param {string} name @param {string[]} values */
  const picker = (name, values) =>
    select(choicesOf(name, values), settings[name], (value) => choose(name, value));
  /** @param {string} name @param {string} placeholder */
  function typed(name, placeholder) {
    const onchange = () => choose(name, box.value.trim() || (name === "bets" ? "none" : ""));
    const box = input(settings[name] === "none" ? "" : settings[name], { placeholder, onchange });
    return box;
  }
  /** @type {Record<string, () => HTMLElement>} */
  const fields = {
    count: () => field("Count", picker("count", [...new Set([...menu.counts, settings.count])])),
    deck_rounding: () =>
      field("Decks left are judged", picker("deck_rounding", menu.deck_roundings), "For exactly, the drill asks for halves, or for quarters of a short shoe."),
    count_rounding: () =>
      field("The true count is rounded", picker("count_rounding", menu.count_roundings)),
    indices: () => field("Indices", picker("indices", menu.indices)),
    bets: () =>
      field(
        "Your ramp",
        typed("bets", "0:1, 2:4, 4:8"),
        "Count:units, so 2:4 bets four units from +2.",
      ),
    unit: () => field("Betting unit, in dollars", typed("unit", "10")),
  };

  const speed = `${drill}-speed`;
  return [
    speed in USUAL &&
      slider("Speed", {
        values: SPEEDS,
        value: Number(kept(speed)),
        format: (cards) => `${cards} card${cards === 1 ? "" : "s"} a second`,
        onInput: (cards) => keep(speed, cards),
      }),
    drill === "count" &&
      segmented(
        "Cards between questions",
        ["5", "10", "20", "52"],
        kept("count-cards"),
        (cards) => {
          keep("count-cards", cards);
          restart();
        },
      ),
    names.map((name) => fields[name]()),
    trouble,
    toggle("Go straight on after a right answer", kept("onward") === "on", (on) =>
      keep("onward", on ? "on" : "off"),
    ),
  ];
}
