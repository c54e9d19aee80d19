// Text from the server in which the game's terms carry their meanings.

import { h } from "./dom.js";
import { term } from "./term.js";

/** @typedef {(string | {word: string, meaning: string})[]} Explained */

/** A line may break beside any button, so the marks around a term are kept with it. */
const OPENING = /[“(]$/;
const CLOSING = /^\S+/;

/** @param {Explained} text */
export function explained(text) {
  /** @param {RegExp} marks @param {Explained[number] | undefined} piece */
  const beside = (marks, piece) => typeof piece === "string" && marks.exec(piece)?.[0];
  return text.map((piece, at) => {
    if (typeof piece === "string")
      return (at ? piece.replace(CLOSING, "") : piece).replace(OPENING, "");
    const [before, after] = [beside(OPENING, text[at - 1]), beside(CLOSING, text[at + 1])];
    return h("span", { class: "unbroken" }, before, term(piece.word, piece.meaning), after);
  });
}

/** The words alone, to be spoken. @param {Explained} text */
export function plainly(text) {
  return text.map((piece) => (typeof piece === "string" ? piece : piece.word)).join("");
}
