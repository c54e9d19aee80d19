// Choosing a game: a preset, the shorthand that players write, or rule by rule.

import { get } from "../kit/api.js";
import { button, field, input, select, showValue, toggle } from "../kit/controls.js";
import { dialog } from "../kit/dialog.js";
import { fill, h, set } from "../kit/dom.js";
import { withTerms } from "../kit/explained.js";
import { edge } from "../kit/format.js";
import { disclosure, failure, note } from "../kit/layout.js";

/** @import { RuleField, Rules } from "../replies.js" */

/**
 * @param {string} start
 * @param {{title?: string, confirm?: string, accept?: (rules: Rules) => Promise<void>}} options
 * @returns {Promise<Rules | null>}
 */
export async function rulesDialog(
  start,
  { title = "The rules of the game", confirm = "Use these rules", accept },
) {
  const [menu, first] = await Promise.all([
    get("/api/rules/menu"),
    get("/api/rules", { rules: start }),
  ]);
  let rules = first;
  let pricing = new AbortController();
  /** Settles once the latest change has been read, and says whether it made sense. */
  let latestIsValid = Promise.resolve(true);

  const trouble = h("div", { class: "dialog-trouble" });
  const warning = h("div", { class: "rules-warning", role: "status" });
  const price = h("p", { class: "rules-edge", role: "status" });
  const words = h("p", { class: "help" });
  const shorthand = input(rules.text, { onchange: () => read(() => ({ rules: shorthand.value })) });
  const presets = menu.presets.map((preset) =>
    h(
      "button",
      { type: "button", class: "preset", onclick: () => read(() => ({ rules: preset.text })) },
      h("strong", null, preset.name),
      h("span", null, preset.marks.join(". ") + "."),
    ),
  );
  const fields = menu.fields.map((rule) =>
    ruleField(rule, (value) => changeRule(rule.name, value)),
  );

  /** A rule that clashes springs back, so the game on show may then be used as it is.
   * @param {string} name @param {string} value */
  async function changeRule(name, value) {
    read(() => ({ rules: rules.text, field: name, value }));
    const reading = latestIsValid;
    await reading;
    if (reading !== latestIsValid) return;
    shorthand.value = rules.text;
    latestIsValid = Promise.resolve(true);
  }

  /** @param {() => Record<string, string>} change Asked once the changes before it are in. */
  function read(change) {
    latestIsValid = latestIsValid.then(async () => {
      try {
        rules = await get("/api/rules", change());
        show();
        return true;
      } catch (error) {
        fill(trouble, failure(error));
        for (const one of fields) one.show(rules);
        return false;
      }
    });
  }

  async function show() {
    const { text } = rules;
    shorthand.value = text;
    fill(trouble);
    fill(words, withTerms(`${[...rules.main, ...rules.other].join(". ")}.`));
    const caution = `${rules.about} ${rules.warning}`.trim();
    fill(warning, caution && note("warning", null, withTerms(caution)));
    presets.forEach((tile, at) => set(tile, { "aria-pressed": menu.presets[at].text === text }));
    for (const one of fields) one.show(rules);
    fill(price, "House edge ", h("strong", null, "…"));
    pricing.abort();
    const { signal } = (pricing = new AbortController());
    const priced = await get("/api/rules/edge", { rules: text }, signal).catch(() => null);
    if (signal.aborted) return;
    if (!priced) return void fill(price);
    const [whose, size] = edge(priced.ev);
    const how = h("small", null, withTerms("with basic strategy, off the top"));
    fill(price, withTerms(`${whose} `), h("strong", null, size), how);
  }

  return new Promise((resolve) => {
    async function choose() {
      if (!(await latestIsValid)) return;
      try {
        await accept?.(rules);
      } catch (error) {
        return void fill(trouble, failure(error));
      }
      resolve(rules);
      box.close();
    }
    const content = [
      h("div", { class: "presets", role: "group", "aria-label": "Games" }, presets),
      field(
        "Shorthand",
        shorthand,
        withTerms("As players write it, such as 3:2/S17/6D/DAS or 2D H17, 1 deck cut."),
      ),
      words,
      disclosure(
        "Change any rule",
        h(
          "div",
          { class: "fields" },
          fields.map((one) => one.element),
        ),
      ),
    ];
    const footer = [trouble, warning, price, button(confirm, { kind: "primary", onclick: choose })];
    const box = dialog(title, content, { footer, wide: true, onClose: () => resolve(null) });
    box.addEventListener("close", () => pricing.abort());
    show();
  });
}

/** @param {RuleField} rule @param {(value: string) => void} onChange */
function ruleField({ name, label, help, offered, ...rule }, onChange) {
  if (rule.switch) {
    const element = toggle(label, false, (on) => onChange(String(on)), withTerms(help));
    const box = /** @type {HTMLInputElement} */ (element.querySelector("input"));
    return {
      element,
      show: (/** @type {Rules} */ rules) => void (box.checked = rules.fields[name] === "true"),
    };
  }
  const menu = select(offered, "", onChange);
  const show = (/** @type {Rules} */ rules) => showValue(menu, rules.fields[name]);
  return { element: field(label, menu, withTerms(help)), show };
}
