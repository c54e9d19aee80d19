// Learn: the list of lessons, or the lesson or the trip that the address names.

import { get } from "../../kit/api.js";
import { button } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { icon } from "../../kit/icon.js";
import { invitation } from "../../kit/invitation.js";
import { heading, meter } from "../../kit/layout.js";
import { useStyles } from "../../kit/styles.js";
import { takeLesson } from "./lesson.js";

/** @import { ListedLesson } from "./replies.js" */

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, place) {
  if (place.params.get("view") === "trip") {
    const [{ tripScreen }] = await Promise.all([
      import("./trip.js"),
      useStyles("screens/learn/trip.css"),
    ]);
    return tripScreen(root, place);
  }
  const { lessons } = await get("/api/learn", {}, place.signal);
  const named = lessons.find((lesson) => lesson.name === place.params.get("lesson"));
  if (named) return takeLesson(root, named, place);
  place.remember({ lesson: null, afresh: null }); // These rules may have no such lesson.
  const own = lessons.filter((lesson) => !lesson.game);
  const others = lessons.filter((lesson) => lesson.game);
  fill(
    root,
    heading(
      "Learn",
      "Short lessons that you play, for the rules that you have chosen.",
      button("Plan a trip", { href: "/learn?view=trip", small: true }),
    ),
    welcome(own),
    h("ol", { class: "lessons" }, own.map(entry)),
    others.length > 0 && [
      h("h2", null, "Other games"),
      h("ul", { class: "lessons" }, others.map(entry)),
    ],
  );
}

/** @param {ListedLesson[]} lessons */
function welcome(lessons) {
  const done = lessons.filter((lesson) => lesson.finished).length;
  const next = lessons.find((lesson) => !lesson.finished);
  const begun = lessons.some((lesson) => lesson.begun || lesson.finished_under_other_rules);
  const onward = next
    ? button(begun ? `Go on: ${next.title}` : "Start the first lesson", {
        href: `/learn?lesson=${next.name}`,
      })
    : [
        button("Play at the Table", { href: "/table" }),
        button("Practise in Drills", { href: "/drills" }),
      ];
  const title = begun ? `${done} of ${lessons.length} lessons done` : "Never played? Start here.";
  const words =
    "Each takes a minute or two, and no real money is used. In a casino the house wins in " +
    "the long run: good play only makes it win slowly.";
  const progress = begun && meter("Lessons done", done / lessons.length);
  return invitation(title, words, ["As", "Kh"], progress, onward);
}

/** @param {ListedLesson} lesson @param {number} at */
function entry({ name, title, about, game, begun, finished, finished_under_other_rules }, at) {
  return h(
    "li",
    null,
    h(
      "a",
      { href: `/learn?lesson=${name}&afresh=1`, class: ["lesson-link", finished && "finished"] },
      h(
        "span",
        { class: "number", "aria-hidden": true },
        finished ? icon("right") : game ? icon("table") : at + 1,
      ),
      h(
        "span",
        null,
        h("strong", null, title),
        h("span", { class: "help" }, game && game !== title && `${game}. `, about),
        finished_under_other_rules && h("em", { class: "help" }, "Done under other rules."),
      ),
      begun && h("span", { class: finished ? "unseen" : "badge" }, finished ? "Done" : "Begun"),
    ),
  );
}
