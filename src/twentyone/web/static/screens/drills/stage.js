// The felt on which a question is laid out, and on which cards to count come and go.

import { announce } from "../../kit/announce.js";
import { card, cardName } from "../../kit/card.js";
import { fill, h, set } from "../../kit/dom.js";
import { hand, showHand } from "../../kit/hand.js";
import { loading } from "../../kit/layout.js";
import { trayPicture } from "../../kit/tray.js";

/** @import { DrillQuestion, Figure, Sighting } from "./replies.js" */

/** A full table stays up for as long as this many more cards would take. */
const LAST_LOOK = 3;

export function stage() {
  const scene = h("div", { class: "scene" });
  const words = h("p", { class: "felt-words", tabindex: -1 });
  const element = h("div", { class: "felt stage" }, scene, words);
  let timer = 0;

  /** @param {DrillQuestion} question @param {boolean} answered */
  function show(question, answered) {
    const { kind } = question;
    const sameHand = answered && kind === "hand" && scene.dataset.kind === kind;
    clearTimeout(timer);
    set(scene, { "data-kind": kind });
    if (!sameHand) fill(scene, picture(question, answered));
    if ("preamble" in question && !answered) fill(words, question.preamble);
    else if ("bare" in question) fill(words, question.bare);
    else fill(words, kind !== "waiting" && question.words);
  }

  /**
   * Deals the cards to count, takes them away, and then asks.
   * @param {Sighting} question @param {() => number} speed Cards a second. @param {() => void} done
   */
  function deal(question, speed, done) {
    const { cards, seats } = question;
    /** @param {number} shown */
    function beat(shown) {
      if (shown > cards.length + (seats.length ? LAST_LOOK : 0)) {
        fill(scene, h("b", { class: "unknown", "aria-hidden": true }, "?"));
        fill(words, question.words);
        announce(question.words);
        return done();
      }
      if (shown <= cards.length) {
        announce(cardName(cards[shown - 1]).split(" ")[0]);
        if (seats.length) seat(scene, question, shown);
        else fill(scene, flashed(question, shown));
      }
      timer = setTimeout(beat, 1000 / speed(), shown + 1);
    }
    beat(1);
  }

  return { element, words, show, deal, stop: () => clearTimeout(timer) };
}

/** @param {DrillQuestion} question @param {boolean} answered @returns {import("../../kit/dom.js").Child} */
function picture(question, answered) {
  switch (question.kind) {
    case "waiting":
      return loading(question.words);
    case "finished":
      return h("b", { class: "unknown", "aria-hidden": true }, "✓");
    case "hand":
      return [
        dealt({ name: "Dealer", ...question.dealer, label: "Dealer" }, !answered),
        question.partner
          ? h(
              "div",
              { class: "two-hands" },
              dealt({ name: "Your first hand", ...question.hand }, !answered),
              dealt({ name: "Your second hand", ...question.partner }, !answered),
            )
          : dealt({ name: "Your hand", ...question.hand }, !answered),
        question.count && figure({ label: "Count", value: question.count }),
      ];
    case "run":
      return answered ? tagged(question) : h("div", { class: "flash" }, card(null), h("span"));
    case "table":
      return table(question, answered);
    case "tray":
      return trayPicture(question.tray, answered);
    case "figures":
      return question.figures.map(figure);
  }
  return null;
}

/** @param {import("../../kit/replies.js").Hand} shown @param {boolean} moving */
function dealt(shown, moving) {
  const element = hand({ cards: [] });
  queueMicrotask(() => showHand(element, shown, moving)); // Once it has a place to slide to.
  return element;
}

/** @param {Figure} shown */
function figure({ label, value }) {
  return h("div", { class: "placard" }, h("span", null, label), h("b", null, value));
}

/** Numbered, so that a card can be told from its twin before it. @param {Sighting} question @param {number} shown */
function flashed({ cards }, shown) {
  const place = h("span", null, `${shown} of ${cards.length}`);
  return h("div", { class: "flash dealt" }, card(cards[shown - 1]), place);
}

/** @param {Sighting} question */
function tagged({ cards, tags = [] }) {
  const each = cards.map((code, at) => hand({ name: "Card", cards: [code], label: tags[at] }));
  const props = { role: "group", "aria-label": "The cards and their tags", tabindex: 0 };
  return h("div", { ...props, class: ["tagged", cards.length > 12 && "many"] }, each);
}

/** @param {number} place */
function seatName(place) {
  return place ? `Seat ${place}` : "Dealer";
}

/** @param {Sighting} question @param {number} place @param {number} shown */
function held({ cards, seats }, place, shown) {
  return cards.slice(0, shown).filter((_, at) => seats[at] === place);
}

/** @param {Sighting} question @param {boolean} answered */
function table(question, answered) {
  const shown = answered ? question.cards.length : 0;
  return Array.from({ length: Math.max(...question.seats) + 1 }, (_, place) =>
    hand({
      name: seatName(place),
      cards: held(question, place, shown),
      label: question.tags?.[place],
    }),
  );
}

/** Deals one more card of a table. @param {HTMLElement} scene @param {Sighting} question @param {number} shown */
function seat(scene, question, shown) {
  const place = question.seats[shown - 1];
  const element = /** @type {HTMLElement} */ (scene.children[place]);
  showHand(element, { name: seatName(place), cards: held(question, place, shown) });
}
