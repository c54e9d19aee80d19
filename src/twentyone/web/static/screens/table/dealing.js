// Shows a round's events one at a time, at a dealer's pace.

import { preference } from "../../kit/preferences.js";

/** @import { Scene } from "./replies.js" */

/** Milliseconds to a card. @type {Record<string, number>} */
const PACES = { slow: 620, normal: 300, fast: 130, instant: 0 };
/** How long each kind of event is left in sight, in cards. @type {Record<string, number>} */
const LINGER = {
  PlayerDrew: 1,
  DealerDrew: 1.3,
  HoleShown: 1.7,
  Peeked: 1.5,
  Acted: 0.4,
  Switched: 2,
  Shuffled: 2,
};

/**
 * @param {{step: (scene: Scene) => void, sweep: () => void}} felt
 * @param {AbortSignal} signal
 */
export function dealer(felt, signal) {
  let hurried = false;
  let wake = () => {};

  /** @param {Scene[]} steps @param {boolean} newRound */
  async function play(steps, newRound) {
    hurried = false;
    if (newRound) felt.sweep();
    for (const step of steps) {
      const pace = PACES[preference("pace")];
      if (hurried || !pace || signal.aborted || document.hidden) return;
      felt.step(step);
      await new Promise((done) => {
        wake = () => done(null);
        setTimeout(done, pace * (LINGER[step.event ?? ""] ?? 0.3));
      });
    }
  }

  /** Skips to the end of what is being dealt. */
  function hurry() {
    hurried = true;
    wake();
  }

  return { play, hurry };
}
