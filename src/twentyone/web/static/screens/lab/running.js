// Following a run, with a way to stop it.

import { get, post } from "../../kit/api.js";
import { button, enable } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { compact } from "../../kit/format.js";
import { meter, panel } from "../../kit/layout.js";

const POLL_MS = 200;

/**
 * Shows a run's progress in an element, until it has finished.
 * @param {HTMLElement} element
 * @param {string} run
 * @param {AbortSignal} signal
 */
export async function follow(element, run, signal) {
  const bar = h("div", { class: "stack" });
  const stop = button("Stop", {
    icon: "stop",
    async onclick() {
      enable(stop, false);
      await post("/api/lab/stop", { run });
    },
  });
  const help = h("p", { class: "help" }, "Stopping keeps the rounds played so far.");
  for (let shown = false; ; shown = true) {
    const { done, total, finished } = await get("/api/lab/progress", { run }, signal);
    if (finished) return;
    if (!shown) fill(element, panel("Playing", bar, h("div", { class: "row" }, stop, help)));
    const words = done
      ? `${compact(Number(done.toPrecision(3)))} rounds so far`
      : "Getting ready. The very first run compiles, which takes a moment.";
    fill(bar, meter("Rounds played", total && done / total), h("p", null, words));
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
