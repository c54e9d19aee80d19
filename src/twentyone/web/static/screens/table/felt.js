// The table itself: the dealer between the tray and the shoe, the printed rules, and the seats.

import { button } from "../../kit/controls.js";
import { fill, h, newId, set, svg } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { capital, money } from "../../kit/format.js";
import { hand, showHand } from "../../kit/hand.js";
import { seating } from "./seats.js";
import { discardTray, shoe } from "./tray.js";

/** @import { Scene, Stake, Table } from "./replies.js" */

/**
 * @param {HTMLElement} answers The buttons that answer the dealer's question.
 * @param {HTMLElement} leaveShoe
 * @param {() => void} onSettings
 * @param {AbortSignal} signal
 */
export function tableFelt(answers, leaveShoe, onSettings, signal) {
  const tray = discardTray();
  const source = shoe();
  const dealer = hand({ name: "Dealer", cards: [] });
  const printed = h("div", { class: "printed" });
  const result = h("p", { class: "round-result" });
  const question = h("p", { class: "asked", tabindex: -1 });
  const seats = seating(source);
  const sideBets = h("p", { class: "side-bets" });
  const bankroll = h("strong");
  const count = h("span", { class: "count" });
  const unsaved = h("small");
  const element = h(
    "section",
    { class: "felt table-felt", "aria-label": "The table" },
    h("div", { class: "dealer-side" }, tray.element, h("div", { class: "hands" }, dealer), source),
    h("div", { class: "band" }, printed, result, question, answers),
    leaveShoe,
    seats.element,
    sideBets,
    h(
      "div",
      { class: "rail" },
      h("p", { class: "bankroll" }, withTerms("Bankroll "), bankroll, unsaved),
      count,
      button("Options", { kind: "quiet", small: true, icon: "settings", onclick: onSettings }),
    ),
  );
  let betting = false;
  const resizing = new ResizeObserver(() => seats.fit());
  resizing.observe(element);
  signal.addEventListener("abort", () => resizing.disconnect());

  /** @param {Scene} scene @param {boolean} moving */
  function drawScene(scene, moving) {
    betting = false;
    showHand(dealer, scene.dealer, moving && source);
    showSideBets(scene.side_bets);
    seats.show(scene.seats, moving);
    say(result, scene.result);
    set(result, { "data-sign": Math.sign(scene.net ?? 0) });
  }

  /** @param {Scene["side_bets"]} bets */
  function showSideBets(bets) {
    fill(
      sideBets,
      bets.map(({ text, net }) => h("span", { "data-sign": net && Math.sign(net) }, text)),
    );
  }

  /** @param {Scene | Table} now */
  function drawRail(now) {
    tray.show(now.tray);
    say(bankroll, money(now.bankroll));
    say(count, capital(now.count ?? ""));
  }

  /** One event, as it happens. @param {Scene} scene */
  function step(scene) {
    drawScene(scene, true);
    drawRail(scene);
    say(question, ["Peeked", "Shuffled"].includes(scene.event ?? "") ? scene.said : "");
    seats.fit(false);
  }

  /** All but the cards. @param {Table} view */
  function showStatus(view) {
    drawRail(view);
    say(question, view.ask.question ?? view.ask.new_shoe ?? null, withTerms);
    say(unsaved, view.saving ? "" : " not saved");
    say(printed, view.felt.main.join("\n"), (lines) => arcs(lines.split("\n")));
    if (betting) showBets(view, view.stake);
    else seats.fit();
  }

  /** @param {Table} view */
  function show(view) {
    if (view.scene.seats.length) drawScene(view.scene, false);
    else showBets(view, view.stake);
    showStatus(view);
  }

  /** Clears the last round away, and puts the chips on the spots. @param {Table} view @param {Stake} stake */
  function showBets(view, stake) {
    if (view.ask.kind === "play") return;
    if (!betting) sweep();
    betting = true;
    showSideBets(
      stake.side_bets.map(({ title, amount }) => ({
        text: `${title} ${money(amount * stake.spots * stake.hands)}`,
      })),
    );
    const spots = stake.bets.map((bet) => ({
      own: true,
      name: "",
      hands: Array(stake.hands).fill({ name: "Your bet", cards: [], stake: bet }),
    }));
    seats.show(spots, false);
    seats.fit();
  }

  function sweep() {
    showHand(dealer, { name: "Dealer", cards: [] });
    seats.clear();
    showSideBets([]);
    say(result, "");
  }

  const focusQuestion = () => question.focus({ preventScroll: true });
  return { element, show, showStatus, showBets, step, sweep, focusQuestion };
}

/**
 * Redraws an element only if its text has changed.
 * @param {HTMLElement} element
 * @param {string | null} text
 * @param {(text: string) => Node | string} [draw]
 */
function say(element, text, draw = String) {
  if (element.dataset.text === (text ?? "")) return;
  element.dataset.text = text ?? "";
  fill(element, text ? draw(text) : null);
}

/** The rules, along the curve of the table. @param {string[]} lines */
function arcs(lines) {
  const drawn = lines.map((line, at) => {
    const [id, y] = [newId(), [-6, 22, 50][at]];
    return [
      svg("path", { id, d: `M0 ${y}Q260 ${y + 76} 520 ${y}`, fill: "none" }),
      svg(
        "text",
        { class: `line-${at}` },
        svg("textPath", { href: `#${id}`, startOffset: "50%" }, line),
      ),
    ];
  });
  const ribbon =
    lines.length > 2 &&
    svg("path", { class: "ribbon", d: "M40 44Q260 98 480 44l5 23Q260 123 35 67Z" });
  return svg(
    "svg",
    { viewBox: "0 0 520 100", role: "img", "aria-label": lines.join(". ") },
    ribbon,
    drawn,
  );
}
