// One lesson: draws each step that the server gives, and passes the answers on.

import { actionBar, DOUBLE_TAP_MS } from "../../kit/actions.js";
import { announce, toast } from "../../kit/announce.js";
import { messageOf, post } from "../../kit/api.js";
import { button, enable } from "../../kit/controls.js";
import { fill, h, set } from "../../kit/dom.js";
import { felt, showFelt } from "../../kit/felt.js";
import { icon } from "../../kit/icon.js";
import { onKeys } from "../../kit/keys.js";
import { loading, note } from "../../kit/layout.js";
import { motionAllowed } from "../../kit/preferences.js";
import { explained, plainly } from "../../kit/explained.js";
import { go } from "../../shell/router.js";
import { picture } from "./pictures.js";

const FRAME_MS = 420;
/** Less than this under the buttons is only a margin. */
const UNREAD_PX = 8;

/**
 * @param {HTMLElement} root
 * @param {{name: string, title: string, game: string | null}} lesson
 * @param {import("../../shell/router.js").Place} place
 */
export async function takeLesson(root, { name, title, game }, { params, remember, signal }) {
  const progress = h("div", { class: "progress" });
  const stage = h("div", { class: "stage" });
  const words = h("div", { class: "words stack" }, loading("Setting up the cards…"));
  const actions = actionBar(send, signal);
  const choices = h("div", { class: "choices", role: "group", "aria-label": "Your answer" });
  const back = button("Back", { icon: "back", kind: "quiet", onclick: () => move("back") });
  const next = button("Continue", { kind: "primary", onclick: () => move("next") });
  const more = button("More", { kind: "quiet", class: "read-on", onclick: readOn });
  const answers = h("div", { class: "answers" }, actions.element, choices);
  const all = h("a", { href: "/learn", "aria-label": "All lessons" }, icon("back"), "Lessons");
  const foot = h(
    "div",
    { class: "foot", hidden: true },
    answers,
    h("div", { class: "moves" }, back, more, next),
  );
  fill(
    root,
    h(
      "div",
      { class: "lesson-head" },
      all,
      h("h1", null, game && game !== title ? `${game}: ${title}` : title),
      progress,
    ),
    h("div", { class: "lesson" }, stage, words, foot),
  );

  let step = await post("/api/learn/open", { lesson: name, afresh: params.has("afresh") }, signal);
  let busy = false;
  let movedAt = -Infinity;
  let tappedAt = -Infinity;
  remember({ afresh: null });
  onKeys(
    { enter: () => move("next"), arrowright: () => move("next"), arrowleft: () => move("back") },
    signal,
  );
  foot.addEventListener("click", dropSecondTap, { capture: true });
  addEventListener("scroll", offerMore, { signal });
  const resizing = new ResizeObserver(offerMore);
  resizing.observe(root);
  addEventListener("resize", offerMore, { signal });
  signal.addEventListener("abort", () => resizing.disconnect());
  foot.hidden = false;
  enter(false);
  settle();

  /** On a small phone, Continue and the answers take each other's place. @param {MouseEvent} event */
  function dropSecondTap(event) {
    if (event.detail > 1 && event.timeStamp - tappedAt < DOUBLE_TAP_MS) event.stopPropagation();
    else tappedAt = event.timeStamp;
  }

  /** Words may go on under the buttons, with nothing else to show it. */
  function offerMore() {
    const ends = [stage, ...words.children].map((part) => part.getBoundingClientRect().bottom);
    more.hidden = Math.max(...ends) - foot.getBoundingClientRect().top < UNREAD_PX;
  }

  function readOn() {
    scrollBy({
      top: foot.getBoundingClientRect().top / 2,
      behavior: motionAllowed() ? "smooth" : "instant",
    });
  }

  /** @param {"next" | "back"} where */
  function move(where) {
    if (busy || performance.now() - movedAt < DOUBLE_TAP_MS) return;
    movedAt = performance.now();
    if (step.moves.includes(where)) send(where);
    else if (where === "next" && step.finished) {
      const after = game ? "/learn" : "/table";
      go(step.following ? `/learn?lesson=${step.following}&afresh=1` : after);
    }
  }

  /** @param {string} answer */
  async function send(answer) {
    if (busy) return;
    busy = true;
    const before = step.place;
    try {
      step = await post(
        "/api/learn/answer",
        { lesson: name, answer, turn: step.turn },
        signal,
      ).catch((error) => {
        // Another tab has moved the lesson on, or the server has forgotten it.
        if (![400, 409].includes(error.status)) throw error;
        return post("/api/learn/open", { lesson: name }, signal);
      });
      const moved = step.place !== before;
      if (moved) enter(true);
      else showFeedback();
      await deal();
      settle();
      if (step.felt) announce(step.paragraphs.map(plainly).join(" "));
    } catch (error) {
      if (!signal.aborted) toast(messageOf(error));
      settle();
    } finally {
      busy = false;
    }
  }

  /** Sets the stage for a step. @param {boolean} focus */
  function enter(focus) {
    const dots = Array.from({ length: step.steps }, (_, at) =>
      h("i", { class: at <= step.place ? "on" : null }),
    );
    fill(
      progress,
      h("span", { class: "help" }, `Step ${step.place + 1} of ${step.steps}`),
      h("span", null, dots),
    );
    fill(stage, step.felt ? felt(step.frames[0] ?? step.felt) : picture(step, signal));
    set(root, { "data-step": step.felt ? "hand" : step.choices ? "quiz" : "page" });
    const heading = h("h2", { tabindex: -1 }, step.title);
    fill(
      words,
      heading,
      h("div", { class: "said stack" }),
      h("div", { class: "verdict" }),
      h("div", { class: "after stack" }),
    );
    actions.keepTo(step.plays ?? []);
    actions.show([]);
    actions.element.hidden = !step.plays;
    foot.classList.toggle("asking", Boolean(step.plays ?? step.choices));
    fill(
      choices,
      step.choices?.map(({ value, label }) => button(label, { value, onclick: () => send(value) })),
    );
    enable(next, false);
    showFeedback();
    if (!focus) return;
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }

  function showFeedback() {
    const { feedback } = step;
    const said =
      feedback && note(feedback.mood, feedback.headline, ...feedback.lines.map(explained));
    fill(words.children[2], said);
    if (!feedback) return;
    announce([feedback.headline, ...feedback.lines.map(plainly)].join(" "));
  }

  /** Shows the cards as they come, one at a time. */
  async function deal() {
    for (const frame of step.frames) {
      if (signal.aborted) return;
      showFelt(/** @type {HTMLElement} */ (stage.firstElementChild), frame);
      announce(frame.said ?? "");
      if (motionAllowed())
        await new Promise((done) => setTimeout(done, frame.said ? FRAME_MS : FRAME_MS / 3));
    }
  }

  /** Shows how things stand, and what may be done. */
  function settle() {
    if (step.felt) showFelt(/** @type {HTMLElement} */ (stage.firstElementChild), step.felt);
    else if (step.solved) fill(stage, picture(step, signal));
    fill(
      words.children[1],
      step.paragraphs.map((text) => h("p", null, explained(text))),
    );
    fill(
      words.children[3],
      step.items.length > 0 &&
        h(
          "ol",
          { class: "steps" },
          step.items.map((item) => h("li", null, explained(item))),
        ),
      step.closing.length > 0 && note("warning", null, explained(step.closing)),
    );
    actions.show(step.offers);
    for (const [action, element] of Object.entries(actions.buttons)) {
      element.classList.toggle("hinted", action === step.hint);
    }
    for (const choice of choices.querySelectorAll("button")) {
      enable(choice, !step.solved);
      choice.classList.toggle("chosen", choice.value === step.solved);
    }
    const last = step.place === step.steps - 1;
    const onward = step.following ? "Next lesson" : game ? "Finish" : "Go to the Table";
    next.children[0].textContent = last ? onward : "Continue";
    enable(back, step.moves.includes("back"));
    enable(next, step.moves.includes("next") || step.finished);
    foot.classList.toggle("asking", step.choices ? !step.solved : step.offers.length > 0);
    if (step.feedback) scrollTo(0, 0);
  }
}
