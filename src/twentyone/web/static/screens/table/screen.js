// The Table: sends each answer, deals out what follows from it, and draws the next prompt.

import { DOUBLE_TAP_MS } from "../../kit/actions.js";
import { announce, toast } from "../../kit/announce.js";
import { get, messageOf, post, Refusal } from "../../kit/api.js";
import { fill, h } from "../../kit/dom.js";
import { useStyles } from "../../kit/styles.js";
import { takeRules } from "../../shell/rules.js";
import { heart } from "../../shell/status.js";
import { coachPanel } from "./coach.js";
import { dealer } from "./dealing.js";
import { controls } from "./dock.js";
import { tableFelt } from "./felt.js";

/** @import { Table } from "./replies.js" */

const ANSWERED_ALREADY = 409;

/** A plan brings its rules, which opens the screen afresh. */
async function followRules() {
  takeRules((await get("/api/status")).rules);
}

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, { params, remember, signal }) {
  /** @type {[Table, ...unknown[]]} */
  let [view] = await Promise.all([
    opened(),
    useStyles("screens/table/felt.css"),
    useStyles("screens/table/seats.css"),
  ]);
  /** Whether an answer is on its way, or its cards are still being dealt. */
  let busy = false;
  /** Rises with every change that this page asks for, so that older news is passed over. */
  let changes = 0;
  let listening = false;
  /** While a hint is on its way the plays stay lit, so one that is tapped waits here for it.
   * @type {{play?: string} | null} */
  let hinting = null;

  const dock = controls({ answer, place, onStake: (stake) => felt.showBets(view, stake) }, signal);
  const felt = tableFelt(dock.question, dock.leaveShoe, openSettings, signal);
  const coach = coachPanel();
  const deal = dealer(felt, signal);
  fill(root, h("h1", { class: "unseen" }, "Table"), felt.element, coach.element, dock.element);
  felt.element.addEventListener("pointerdown", deal.hurry);
  document.addEventListener("keydown", () => busy && deal.hurry(), { signal, capture: true });
  heart.addEventListener("beat", () => listen(false), { signal });
  draw(view, true);

  /** A plan in the address is taken up once: after that it is in the record. */
  async function opened() {
    const plan = params.get("plan");
    if (plan) {
      remember({ plan: null });
      await post("/api/table/settings", { plan }).then(followRules, (error) =>
        toast(messageOf(error)),
      );
    }
    return get("/api/table", {}, signal);
  }

  /** @param {Table} next @param {boolean} [afresh] Whether the felt is drawn too. */
  function draw(next, afresh) {
    if (afresh || next.turn !== view.turn) felt.show(next);
    else felt.showStatus(next);
    view = next;
    coach.show(next);
    dock.show(next);
    if (next.coach.behind) listen(true);
  }

  /** @param {string} reply @param {object} [details] */
  async function answer(reply, details) {
    const moves = reply !== "hint";
    if (hinting && moves) hinting.play ??= reply;
    if (busy) return;
    const pressed = performance.now();
    [busy, changes] = [true, changes + 1];
    if (moves) dock.rest();
    else hinting = {};
    try {
      /** @type {Table} */
      const next = await post("/api/table/answer", { turn: view.turn, reply, ...details }, signal);
      if (reply === "deal" || reply === "new-shoe") coach.clear();
      if (moves) dock.rest(next);
      announce(next.steps.flatMap((step) => step.said ?? []).join(" "));
      await deal.play(next.steps, reply === "deal");
      if (signal.aborted) return;
      if (moves) dock.holdTaps(pressed + DOUBLE_TAP_MS - performance.now());
      const waiting = hinting?.play;
      [busy, hinting] = [false, null];
      draw(next);
      if (waiting) return void answer(waiting);
      if (moves) announce(next.ask.question ?? next.ask.facing ?? "");
      if (next.ask.offers?.some((offer) => ["decline", "keep"].includes(offer.action)))
        felt.focusQuestion();
    } catch (error) {
      [busy, hinting] = [false, null];
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (error.status === ANSWERED_ALREADY) toast("The game has moved on, in another tab.");
      else if (error.status) toast(messageOf(error));
      dock.show(view);
      listen(false);
    }
  }

  /** Sets the next deal's stake, and fails with the reason if it is refused. @param {object} stake */
  function place(stake) {
    return change("/api/table/answer", { turn: view.turn, reply: "place", ...stake });
  }

  /** @param {`/api/table/${"answer" | "settings"}`} path @param {object} body */
  async function change(path, body) {
    const mine = ++changes;
    const next = await post(path, body); // Options stays open while new rules reopen the screen.
    if (mine === changes && !busy && !signal.aborted) {
      changes++;
      draw(next);
    }
    return next;
  }

  /** Takes in the coach's verdicts as they come, and what another tab has done. @param {boolean} wait */
  async function listen(wait) {
    if (listening || busy) return;
    const before = changes;
    listening = true;
    /** @type {Table | null} */
    const next = await get("/api/table", { wait }, signal).catch(() => null);
    listening = false;
    if (!next) return;
    if (before === changes && !busy) {
      if (next.turn !== view.turn) coach.clear();
      return draw(next);
    }
    coach.notice(next.notices);
    if (view.coach.behind) listen(true);
  }

  async function openSettings() {
    const { settingsDialog } = await import("./settings.js");
    settingsDialog(view, async (chosen) => {
      const next = await change("/api/table/settings", chosen);
      if ("plan" in chosen) await followRules();
      return next;
    });
  }
}
