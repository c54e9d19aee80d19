// Chart: a strategy for the rules in force, set against another, with a reason for each cell.

import { get, post, upload } from "../../kit/api.js";
import { button, enable, filePicker, segmented } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { heading, load, note } from "../../kit/layout.js";
import { useStyles } from "../../kit/styles.js";
import { pickRules, rulesInForce } from "../../shell/rules.js";
import { cellPanel } from "./cell.js";
import { grids, legend } from "./grids.js";
import { differences, planPanel, summary, switchingPanel } from "./summary.js";
import { wallet } from "./wallet.js";

const STRATEGIES = [
  { value: "basic", label: "Basic" },
  { value: "simple", label: "Simple" },
  { value: "file", label: "Your own" },
];
const HOW_TO_PRICE =
  "Open a chart that you saved from a spreadsheet (as CSV) or as text, with a row for each hand " +
  "and a column for whatever the dealer shows. Every cell that departs from basic strategy is " +
  "marked and priced for the rules that you have chosen.";
/** It lasts while the page does, so that it can be tried under other rules.
 * @type {{name: string, base64: string} | null} */
let opened = null;

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, place) {
  const { params, remember, signal } = place;
  const tools = h("div", { class: "row" });
  const body = h("div", { class: "stack chart-body" });
  const card = h("div", { class: "wallet" });
  const detail = cellPanel(place);
  const plan = params.get("plan");
  const strategy = () =>
    STRATEGIES.find((s) => s.value === params.get("strategy"))?.value ?? "basic";
  const printer = button("Print a card", { icon: "print", onclick: () => print() });
  fill(
    root,
    heading("Chart", "Choose any play to see why."),
    h(
      "div",
      { class: "row chart-tools" },
      plan
        ? button("Leave this plan", { href: "/chart" })
        : [segmented("Strategy", STRATEGIES, strategy(), choose, { hideLabel: true }), tools],
      printer,
    ),
    body,
    card,
  );
  await Promise.all([useStyles("screens/chart/print.css"), show()]);

  /** @param {string} value */
  function choose(value) {
    remember({ strategy: value === "basic" ? null : value });
    show();
  }

  async function compare() {
    const other = await pickRules({ title: "Compare with", confirm: "Compare" });
    if (other) compareWith(other.text);
  }

  /** @param {string | null} other */
  async function compareWith(other) {
    remember({ other });
    await show();
    tools.querySelector("button")?.focus();
  }

  function toolsFor() {
    if (strategy() === "simple") return null;
    if (strategy() === "file") return filePicker("Open a chart file", (file) => show(file));
    if (params.has("other")) return button("Stop comparing", { onclick: () => compareWith(null) });
    return button("Compare games", { "aria-haspopup": "dialog", onclick: compare });
  }

  /** @param {File} [file] */
  function show(file) {
    if (!file) fill(tools, toolsFor());
    enable(printer, false);
    return load(body, async () => {
      fill(card);
      if (file) opened = await upload(file);
      const shown = strategy();
      if (shown === "file" && !opened) return invitation();
      const chart =
        shown === "file"
          ? await post("/api/chart", { strategy: opened }, signal)
          : await get("/api/chart", { strategy: shown, other: params.get("other"), plan }, signal);
      if (shown !== strategy()) return null;
      const title =
        { basic: "Basic strategy", simple: "Simple strategy" }[shown] ?? opened?.name ?? "";
      fill(
        card,
        chart.plan
          ? wallet(chart, chart.plan.name, chart.rules)
          : wallet(chart, title, rulesInForce().name),
      );
      enable(printer, true);
      const tables = grids(chart, detail.open);
      detail.start(chart, tables);
      return [
        chart.warning && note("warning", null, withTerms(chart.warning)),
        chart.plan ? planPanel(chart, chart.plan) : summary(chart, shown, title),
        h(
          "div",
          { class: "chart-layout" },
          h(
            "div",
            { class: "stack" },
            tables,
            legend(chart),
            h("p", null, withTerms([...chart.notes, chart.insurance].join(" "))),
            switchingPanel(chart),
          ),
          detail.element,
        ),
        differences(chart, detail.reveal),
      ];
    });
  }
}

function invitation() {
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, "What does your own chart cost?"),
    h("p", null, withTerms(HOW_TO_PRICE)),
  );
}
