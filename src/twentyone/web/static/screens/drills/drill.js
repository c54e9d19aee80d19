// One drill: a question, the answer to it, and its verdict, which goes when the question does.

import { announce, toast } from "../../kit/announce.js";
import { address, get, messageOf, post, Refusal } from "../../kit/api.js";
import { button } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { capital, number } from "../../kit/format.js";
import { note } from "../../kit/layout.js";
import { remark, spoken } from "../../kit/remark.js";
import { go } from "../../shell/router.js";
import { rulesInForce } from "../../shell/rules.js";
import { dock } from "./dock.js";
import { option, optionsPanel } from "./options.js";
import { progressBar } from "./progress.js";
import { stage } from "./stage.js";

/** @import { ChartCell, DrillQuestion, DrillView, Figure } from "./replies.js" */

const GLANCE_MS = 700;
/** More cells than this do not fit across a phone. */
const WIDEST_ROW = 12;
/** @type {Record<string, string>} */
const LETTERS = { hit: "H", stand: "S", double: "D", split: "P", surrender: "R" };

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, { params, signal }) {
  const [felt, controls] = [stage(), dock(send, signal)];
  const title = h("h1");
  const score = h("p", { class: "score" });
  const coach = h("section", {
    class: "drill-coach stack",
    "aria-label": "The coach",
    tabindex: 0,
  });
  const { from, ...inputs } = Object.fromEntries(params);
  const begin = () =>
    post("/api/drills/start", { ...inputs, cards: option("count-cards") }, signal);
  let view = await begin();
  let busy = false;
  let onward = 0;
  /** When the answers were last offered, and how long each answer has taken, in seconds. */
  let askedAt = 0;
  /** @type {number[]} */
  const times = [];

  /** @param {DrillQuestion} question */
  function ask(question) {
    askedAt = performance.now();
    return controls.ask(question);
  }

  /** @param {object} reply */
  async function send(reply) {
    if (busy) return;
    busy = true;
    try {
      const taken = (performance.now() - askedAt) / 1000;
      const next = await post("/api/drills/answer", { ...reply, turn: view.turn }, signal);
      if (next.mark) times.push(taken);
      show(next, true);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409) show(await begin(), true);
      else if (error.status) toast(messageOf(error));
      if (error.status !== 409 && !("text" in reply)) show(view, false);
    } finally {
      busy = false;
    }
  }

  /** @param {DrillView} next @param {boolean} focus Whether the focus follows the drill. */
  function show(next, focus) {
    const { question, mark } = (view = next);
    clearTimeout(onward);
    fill(title, view.title);
    fill(score, tally(view, times));
    fill(coach, mark ? [remark(mark.remark), chartRow(mark.row)] : briefing(view, inputs));
    coach.scrollTop = 0;
    felt.show(question, mark !== null);
    controls.prepare(view);
    if (mark) {
      const goOn = () => send({ reply: "next" });
      announce(spoken(mark.remark));
      controls.offer("Next", goOn);
      if (focus && mark.correct && option("onward") === "on") onward = setTimeout(goOn, GLANCE_MS);
    } else if (question.kind === "finished") {
      announce(question.words);
      controls.offer("Go on with the whole drill", () =>
        go(address("/drills", { ...inputs, missed: null })),
      );
    } else if (question.kind === "waiting" || question.kind === "none") {
      controls.offer("Next", null);
      if (question.kind === "waiting") awaitQuestion(next);
    } else if (question.kind === "run" || question.kind === "table") {
      announce(question.preamble);
      controls.offer("Deal", () => {
        controls.offer("Keep the count…", null);
        const speed = () => Number(option(`${view.drill}-speed`));
        felt.deal(question, speed, () => ask(question));
      });
    } else if (ask(question) || !focus) {
      announce(question.words);
    } else {
      felt.words.focus({ preventScroll: true });
    }
  }

  /** @param {DrillView} waiting */
  async function awaitQuestion(waiting) {
    let next = waiting;
    while (next.question.kind === "waiting") next = await get("/api/drills/prompt", {}, signal);
    if (view === waiting) show(next, false);
  }

  const inRecord = from === undefined ? null : Object.fromEntries(new URLSearchParams(from));
  const back = button(null, {
    kind: "quiet",
    icon: "back",
    href: inRecord ? address("/record", inRecord) : "/drills",
    "aria-label": inRecord ? "Back to Record" : "All drills",
  });
  const { round, turn } = inputs;
  const replay =
    round &&
    button("Replay", {
      small: true,
      class: "to-replay",
      href: address("/record", { ...inRecord, round, turn }),
    });
  const restart = async () => show(await begin(), false);
  const settings = await optionsPanel(view, restart, Boolean(round));
  root.classList.add("drilling");
  fill(
    root,
    h("div", { class: "drill-head" }, back, title, score, replay || settings.opener),
    felt.element,
    controls.element,
    h("div", { class: "drill-aside stack" }, coach, settings.element),
  );
  signal.addEventListener("abort", () => {
    clearTimeout(onward);
    felt.stop();
  });
  show(view, false);
}

/** The time is the median, which a pause does not spoil. @param {DrillView} view @param {number[]} times */
function tally({ score: { asked, right, streak } }, times) {
  if (!asked) return null;
  const run = streak > 1 && h("span", { class: "badge" }, `${number(streak)} in a row`);
  const usual = times.toSorted((a, b) => a - b)[times.length >> 1];
  const pace = times.length > 2 && `, ${number(usual, 1)} s each`;
  return [h("span", null, h("b", null, number(right)), ` of ${number(asked)} right`, pace), run];
}

/** @param {DrillView} view @param {Record<string, string>} inputs */
function briefing({ question, briefing, notices, rules, game, progress }, inputs) {
  const elsewhere = rules !== rulesInForce().text && `As you played it: ${game}.`;
  const bars = progress.map((kind) => progressBar(kind, inputs));
  return [
    question.kind === "hand" && question.unseen && unseenCards(question.unseen),
    notices.map(remark),
    note("plain", null, ...briefing.map(withTerms), elsewhere),
    bars.length > 0 && h("div", { class: "kinds-so-far" }, bars),
  ];
}

/** @param {Figure[]} unseen */
function unseenCards(unseen) {
  const values = unseen.map(({ label }) => h("th", { scope: "col" }, label));
  const counts = unseen.map(({ value }) => h("td", null, value));
  return h(
    "table",
    { class: "chart-row" },
    h("caption", null, "Cards unseen"),
    h("thead", null, h("tr", null, values)),
    h("tbody", null, h("tr", null, counts)),
  );
}

/** The chart's play for this hand in each column. @param {ChartCell[]} row */
function chartRow(row) {
  if (!row.length) return null;
  const named = new Map(row.map(({ action, name }) => [action, capital(name)]));
  const key = [...named].map(([action, name]) =>
    h("span", null, h("b", null, LETTERS[action]), ` ${name}`),
  );
  const isLong = row.length > WIDEST_ROW;
  const against = isLong ? "each total" : "each upcard";
  const caption = h("caption", null, h("span", null, `This hand against ${against}`), key);
  const half = Math.ceil(row.length / 2);
  const parts = isLong ? [row.slice(0, half), row.slice(half)] : [row];
  return parts.map((cells, at) => chartCells(cells, at ? null : caption));
}

/** @param {ChartCell[]} cells @param {HTMLElement | null} caption */
function chartCells(cells, caption) {
  const ups = cells.map(({ up }) => h("th", { scope: "col" }, up));
  const plays = cells.map(({ action, name, asked }) =>
    h(
      "td",
      { style: { background: `var(--${action})` }, "aria-current": asked || null },
      h("span", { "aria-hidden": true }, LETTERS[action]),
      h("span", { class: "unseen" }, name),
    ),
  );
  return h(
    "table",
    { class: "chart-row" },
    caption,
    h("thead", null, h("tr", null, ups)),
    h("tbody", null, h("tr", null, plays)),
  );
}
