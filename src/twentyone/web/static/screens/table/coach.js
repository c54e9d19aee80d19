// The coach's panel: what to do now, and what has been said of this round.

import { announce } from "../../kit/announce.js";
import { ACTIONS } from "../../kit/actions.js";
import { button } from "../../kit/controls.js";
import { dialog } from "../../kit/dialog.js";
import { fill, h } from "../../kit/dom.js";
import { remark, spoken } from "../../kit/remark.js";

/** @import { Remark } from "../../kit/remark.js" */
/** @import { View } from "./view.js" */

/** What matters most comes first, since a phone shows only the top of the list. */
const URGENCY = ["hint", "warning", "wrong", "plain", "right"];

/** A mistake in play comes before one in betting. @param {Remark} said */
const rank = ({ mood, plays }) =>
  URGENCY.indexOf(mood) + (mood === "wrong" && !plays?.length ? 0.5 : 0);

export function coachPanel() {
  /** @type {Remark[]} */
  let notices = [];
  /** @type {View} */
  let view;
  let drawn = "";
  /** @type {Set<string>} */
  let heard = new Set();

  const list = h("div", {
    class: "coach-list",
    role: "group",
    "aria-label": "The coach's remarks",
    tabindex: 0,
  });
  const standing = h("div", { class: "coach-standing" });
  const more = button(null, {
    icon: "help",
    class: "coach-more",
    "aria-label": "More from the coach",
    onclick: showAll,
  });
  const element = h(
    "section",
    { class: "coach", "aria-label": "Coach" },
    h("h2", null, "Coach"),
    list,
    more,
    standing,
  );

  function remarks() {
    const newestFirst = [...view.remarks, ...notices].reverse();
    return newestFirst.sort((a, b) => rank(a) - rank(b));
  }

  function showAll() {
    dialog("Coach", [remarks().map(remark), guide(view), summary(view)]);
  }

  /** @param {View} next */
  function show(next) {
    view = next;
    notice(next.notices);
    if (!next.coach.behind) notices = notices.filter((said) => said.mood !== "hint");
    const said = remarks();
    for (const one of said) if (!heard.has(spoken(one))) announce(spoken(one));
    heard = new Set(said.map(spoken));
    const content = JSON.stringify([said, next.ask, next.coach, next.felt]);
    if (content === drawn) return;
    drawn = content;
    fill(list, said.map(remark), guide(next)).scrollTo(0, 0);
    fill(standing, summary(next));
  }

  /** @param {Remark[]} news */
  function notice(news) {
    notices = [...new Map([...notices, ...news].map((said) => [spoken(said), said])).values()];
  }

  function clear() {
    [notices, drawn, heard] = [[], "", new Set()];
    fill(list);
  }

  return { element, show, notice, clear };
}

/** What to do now, for someone who has never played. @param {View} view */
function guide({ ask, scene, tags, felt }) {
  const lessons = h("a", { href: "/learn" }, "Take a short lesson");
  if (ask.kind === "count") return h("p", { class: "guide" }, tags);
  if (ask.kind === "buy-in")
    return h("p", { class: "guide" }, "No real money is used, and the house wins in the long run.");
  if (ask.kind === "bet") {
    const aim = `Get closer to 21 than the dealer, without going over. Picture cards count 10. ${felt.ace}. `;
    const next = ["Tap chips to change your bet, then press ", h("b", null, "Deal"), ". "];
    return h(
      "p",
      { class: "guide" },
      !scene.seats.length && aim,
      next,
      "New to blackjack? ",
      lessons,
      ".",
    );
  }
  const offers = (ask.offers ?? []).map(({ action, label }) =>
    h(
      "span",
      { class: "offer" },
      h("b", null, `${label}: `),
      `${ACTIONS[action].does.toLowerCase()}. `,
    ),
  );
  return h("p", { class: "guide" }, h("strong", { class: "facing" }, `${ask.facing} `), offers);
}

/** @param {View} view */
function summary({ coach, felt }) {
  return [
    coach.tally ? h("p", null, h("b", null, coach.tally)) : null,
    h("p", { class: "help" }, coach.judging),
    h("p", { class: "help" }, `${felt.other.join(". ")}.`),
    h("p", { class: "help" }, "No real money is used, and the house wins in the long run."),
  ];
}
