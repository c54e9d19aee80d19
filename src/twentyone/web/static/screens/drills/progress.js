// How far the player has come, by kind of hand and by recent answers.

import { h } from "../../kit/dom.js";
import { number } from "../../kit/format.js";

/** @import { Progress } from "./view.js" */

/** A bar of the plays that are known, then those missed. @param {Progress} progress */
export function progressBar({ title, plays, known, missed }) {
  const style = { "--known": known / plays, "--missed": missed / plays };
  const slips = missed ? `, ${number(missed)} missed` : "";
  return h(
    "div",
    { class: "progress" },
    h("span", null, title),
    h("span", { class: "help" }, `${number(known)} of ${number(plays)} known${slips}`),
    h("span", { class: "progress-bar", style, "aria-hidden": true }),
  );
}

/** A tall stroke for each right answer, and a short one for each wrong. @param {boolean[]} recent */
export function recentAnswers(recent) {
  const right = recent.filter(Boolean).length;
  const strokes = recent.map((correct) => h("i", { class: correct ? null : "slip" }));
  return h(
    "div",
    { class: "progress" },
    h("span"),
    h(
      "span",
      { class: "help" },
      recent.length ? `Lately ${right} of ${recent.length} right` : "Not tried yet",
    ),
    h("span", { class: recent.length ? "strokes" : "progress-bar", "aria-hidden": true }, strokes),
  );
}
