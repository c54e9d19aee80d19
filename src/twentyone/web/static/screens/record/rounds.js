// Past rounds, the latest first. Any of them opens its replay.

import { get } from "../../kit/api.js";
import { card } from "../../kit/card.js";
import { button, enable, input, segmented } from "../../kit/controls.js";
import { h } from "../../kit/dom.js";
import { counted, money, number } from "../../kit/format.js";
import { icon } from "../../kit/icon.js";
import { load, panel } from "../../kit/layout.js";

const WHICH = [
  { value: "", label: "All" },
  { value: "yes", label: "With a mistake" },
];
const SHOWN_HANDS = 2;

/** @param {string} time ISO 8601. */
export function when(time) {
  return new Date(time).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short" });
}

/** @param {import("./places.js").Places} places */
export function roundsPanel(places) {
  const { params, remember, signal } = places;
  const rules = params.get("rules");
  const list = h("div", { class: "rounds", "data-place": "rounds", tabindex: -1 });
  const newer = button("Newer", {
    small: true,
    icon: "back",
    onclick: () => turn(pages.slice(0, -1)),
  });
  const older = button("Older", {
    small: true,
    icon: "next",
    class: "older",
    onclick: () => turn([...pages, following]),
  });
  /** Where each page after the first starts, up to the one that is shown. */
  let pages = params.get("pages")?.split("-").map(Number) ?? [];
  let following = 0;
  let mistakes = params.get("mistakes") ?? "";

  /** @param {number | string} round */
  function replay(round) {
    remember({ at: "rounds" });
    places.replay(round);
  }

  /** @param {number[]} to */
  function turn(to) {
    pages = to;
    remember({ mistakes, pages: pages.join("-") });
    enable(newer, pages.length > 0);
    enable(older, false);
    load(list, async () => {
      const page = await get(
        "/api/record/rounds",
        { rules, mistakes, before: pages.at(-1) },
        signal,
      );
      if (pages === to) enable(older, (following = page.before ?? 0) > 0);
      const lines = page.rounds;
      if (!lines.length) return h("p", { class: "help" }, "There are no such rounds.");
      return h(
        "ul",
        null,
        lines.map((line) => h("li", null, roundButton(line, replay))),
      );
    });
  }

  const box = input("", {
    inputmode: "numeric",
    placeholder: "Round no.",
    "aria-label": "Replay the round of this number",
  });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    if (box.value.trim()) replay(box.value.trim());
  }
  const go = h("button", { class: "button bare", "aria-label": "Replay it" }, icon("play"));
  /** @param {string} value */
  function filter(value) {
    mistakes = value;
    turn([]);
  }
  turn(pages);
  return panel(
    "Past rounds",
    h(
      "div",
      { class: "rounds-tools" },
      segmented("Rounds", WHICH, mistakes, filter, { hideLabel: true }),
      h("form", { onsubmit }, box, go),
    ),
    list,
    h("div", { class: "rounds-tools" }, newer, older),
  );
}

/** @param {import("./replies.js").RoundLine} line @param {(round: number) => void} replay */
function roundButton(line, replay) {
  const { id, time, hands, net, side_net: side, mistakes } = line;
  const seen = line.dealer.slice(0, line.dealer_shows);
  /** @param {string[]} cards */
  const fan = (cards) => h("span", { class: "cards" }, cards.map(card));
  const slips = mistakes ? counted(mistakes, "mistake") : "";
  const result = money(net, { signed: true });
  const more = hands.length - SHOWN_HANDS;
  return h(
    "button",
    {
      type: "button",
      class: "round",
      title: when(time),
      onclick: () => replay(id),
    },
    h(
      "span",
      { class: "round-name" },
      `No. ${number(id)}`,
      slips && h("small", { class: "slips" }, slips),
    ),
    h("span", { class: "unseen" }, when(time)),
    h(
      "span",
      { class: "round-cards", "aria-hidden": true },
      hands.slice(0, SHOWN_HANDS).map(fan),
      more > 0 && `+${more}`,
      seen.length > 0 && [h("small", null, "v"), fan(seen)],
    ),
    h(
      "span",
      { class: "round-net", "data-sign": Math.sign(net) },
      result,
      side !== null && h("small", null, `side ${money(side, { signed: true })}`),
    ),
  );
}
