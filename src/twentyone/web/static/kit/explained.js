// Text from the server in which the game's terms carry their meanings.

import { term } from "./term.js";

/** @typedef {(string | {word: string, meaning: string})[]} Explained */

/** @param {Explained} text */
export function explained(text) {
  return text.map((piece) => (typeof piece === "string" ? piece : term(piece.word, piece.meaning)));
}

/** The words alone, to be spoken. @param {Explained} text */
export function plainly(text) {
  return text.map((piece) => (typeof piece === "string" ? piece : piece.word)).join("");
}
