// A trip to a casino: four inputs, one answer and one picture. The address holds the inputs.

import { address, get } from "../../kit/api.js";
import { field, input, select } from "../../kit/controls.js";
import { fill, h } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";
import { disclosure, failure, heading, loading } from "../../kit/layout.js";
import { go } from "../../shell/router.js";
import { optionField } from "../lab/fields.js";
import { Inputs } from "../lab/inputs.js";
import { tripAnswer, tripDetails } from "./trip-answer.js";

/** @import { LabOption } from "../lab/replies.js" */
/** @import { TripMenu } from "./replies.js" */

const AMOUNTS = ["bankroll", "bet", "hours"];
const TYPED = "typed";

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export async function tripScreen(root, place) {
  const plan = place.params.get("plan");
  const menu = await get("/api/learn/trip/form", { plan }, place.signal);
  const inputs = new Inputs(place, menu.form);
  inputs.games = [menu];
  const main = [
    ...AMOUNTS.filter((name) => name in inputs.options).map((name) =>
      amountField(inputs, inputs.options[name]),
    ),
    ...(plan ? [] : [systemField(inputs, menu)]),
  ];
  const groups = menu.form.groups
    .map(({ title, options }) => {
      const folded = options.filter(({ name }) => ![...AMOUNTS, "system"].includes(name));
      return { title, folded, fields: folded.map((option) => optionField(inputs, option)) };
    })
    .filter(({ fields }) => fields.length);
  const more = groups.map(({ title, folded, fields }) => {
    const fold = disclosure(title, h("div", { class: "fields" }, elementsOf(fields)));
    fold.open = folded.some(({ name }) => inputs.typed(name));
    return fold;
  });
  const trouble = h("div");
  const answer = h("div", { class: "stack trip-answer", "aria-live": "polite" }, loading());
  const details = h("div", { class: "stack trip-details" });
  let asking = new AbortController();

  /** A refusal leaves the last answer standing, dimmed. */
  async function ask() {
    for (const one of [...main, ...groups.flatMap(({ fields }) => fields)]) one.show();
    asking.abort();
    const { signal } = (asking = new AbortController());
    answer.ariaBusy = "true";
    try {
      const trips = await get("/api/learn/trip", { ...inputs.given(), plan }, signal);
      if (signal.aborted) return;
      fill(answer, tripAnswer(trips));
      fill(details, tripDetails(trips));
      fill(trouble);
    } catch (error) {
      if (signal.aborted) return;
      answer.querySelector(".loading")?.remove();
      fill(trouble, failure(error));
      trouble.scrollIntoView({ block: "nearest" });
    }
    answer.ariaBusy = null;
    root.classList.toggle("outdated", trouble.hasChildNodes());
  }

  const options = disclosure("More options", menu.plans.length > 0 && planField(menu), more);
  options.open = more.some((fold) => fold.open);
  const about = menu.plan
    ? `The plan: ${menu.plan.summary}.`
    : "Thousands of trips are played with your money, by basic strategy and the rules that you have chosen.";
  fill(
    root,
    heading(menu.plan ? `A trip by “${menu.plan.name}”` : "A trip to the casino"),
    h(
      "div",
      { class: "trip" },
      h("div", { class: "trip-inputs" }, elementsOf(main)),
      h("div", { class: "stack" }, trouble, answer),
      h("div", { class: "stack" }, h("p", { class: "help" }, withTerms(about)), options),
      details,
    ),
  );
  place.signal.addEventListener("abort", () => asking.abort());
  inputs.onChange = ask;
  ask();
}

/** @param {{element: HTMLElement}[]} fields */
function elementsOf(fields) {
  return fields.map((one) => one.element);
}

/** @param {Inputs} inputs @param {LabOption} option */
function amountField(inputs, { name, label }) {
  const box = input("", { inputmode: "decimal", enterkeyhint: "go" });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => inputs.set({ [name]: box.value.trim() }));
  return { element: field(label, box), show: () => void (box.value = inputs.get(name)) };
}

/** A menu, and a box for what it does not offer. @param {Inputs} inputs @param {TripMenu} menu */
function systemField(inputs, { systems }) {
  const { label, help } = inputs.options.system;
  const named = [...systems, { value: "all", label: "All, side by side" }];
  const box = input("", { onchange: () => inputs.set({ system: box.value.trim() }) });
  const own = field("Your own", box, help);
  const chooser = select(
    [...named, { value: TYPED, label: "Your own, or a few" }],
    "",
    (system) => {
      own.hidden = system !== TYPED;
      if (own.hidden) inputs.set({ system });
      else box.focus();
    },
  );
  function show() {
    const system = inputs.get("system");
    own.hidden = named.some(({ value }) => value === system);
    chooser.value = own.hidden ? system : TYPED;
    box.value = own.hidden ? "" : system;
  }
  return { element: h("div", { class: "stack trip-system" }, field(label, chooser), own), show };
}

/** @param {TripMenu} menu */
function planField({ plans, plan }) {
  const choices = [{ value: "", label: "None" }, ...plans];
  const choose = (/** @type {string} */ name) =>
    go(address("/learn", { view: "trip", plan: name }));
  return field("A saved plan", select(choices, plan?.name ?? "", choose));
}
