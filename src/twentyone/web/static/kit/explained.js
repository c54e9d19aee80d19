// Text from the server in which the game's terms carry their meanings.

import { h } from "./dom.js";
import { term } from "./term.js";

/** @typedef {(string | {word: string, meaning: string})[]} Explained */

/** A line may break after any button, so what follows a term is kept with it. */
const STOP = /^[^\s]+/;

/** @param {Explained} text */
export function explained(text) {
  return text.map((piece, at) => {
    if (typeof piece === "string") return at ? piece.replace(STOP, "") : piece;
    const stop = typeof text[at + 1] === "string" && STOP.exec(text[at + 1].toString())?.[0];
    return h("span", { class: "unbroken" }, term(piece.word, piece.meaning), stop);
  });
}

/** The words alone, to be spoken. @param {Explained} text */
export function plainly(text) {
  return text.map((piece) => (typeof piece === "string" ? piece : piece.word)).join("");
}
