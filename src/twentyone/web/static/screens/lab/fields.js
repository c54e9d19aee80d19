// Draws any option: as a switch, a menu or a box, or as a box with a slider.

import { field, input, select, showValue, toggle } from "../../kit/controls.js";
import { h, set } from "../../kit/dom.js";
import { withTerms } from "../../kit/explained.js";

/** @import { Inputs } from "./inputs.js" */
/** @import { LabOption } from "./replies.js" */

/**
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {() => void} show Brings it up to the inputs, which another field may have changed.
 * @typedef {object} Scale
 * @property {number[]} stops
 * @property {(amount: number) => string} format
 * @property {string} [suffix] What a bare number is taken to end with.
 */

const BARE_NUMBER = /^(\d+\.?\d*|\.\d+)$/;

/** @param {Inputs} inputs @param {LabOption} option @returns {Field} */
export function optionField(inputs, option) {
  const { name, label, offered } = option;
  const help = option.help && withTerms(option.help);
  /** @param {string} value */
  const choose = (value) => inputs.set({ [name]: value === option.default ? "" : value });
  if (option.switch) {
    const on = inputs.get(name) === "true";
    return { element: toggle(label, on, (now) => choose(String(now)), help), show() {} };
  }
  if (offered.length) {
    const menu = select([], "", choose);
    const show = () => {
      const [chosen, fitting] = [inputs.get(name), inputs.offered(name)];
      const listed = offered.filter((value) => value === chosen || fitting.includes(value));
      menu.replaceChildren(
        ...listed.map((value) => new Option(option.names[value] ?? value, value)),
      );
      showValue(menu, chosen);
    };
    return { element: field(label, menu, help), show };
  }
  const box = input("");
  box.addEventListener("change", () => inputs.set({ [name]: box.value.trim() }));
  function show() {
    box.value = inputs.typed(name);
    box.placeholder = inputs.get(name);
  }
  return { element: field(label, box, help), show };
}

/**
 * An amount that can be typed, or dragged to one of some round values.
 * @param {Inputs} inputs
 * @param {LabOption} option
 * @param {Scale} scale
 * @returns {Field}
 */
export function sliderField(inputs, { name, label }, { stops, format, suffix = "" }) {
  const box = input("", { inputmode: "decimal", placeholder: "–" });
  const range = h("input", { type: "range", max: stops.length - 1, "aria-label": label });

  function show() {
    const text = inputs.get(name);
    const digits = text.replace(suffix, "");
    box.value = text.endsWith(suffix) && BARE_NUMBER.test(digits) ? format(Number(digits)) : text;
    const next = stops.findIndex((stop) => stop >= roughly(text));
    range.valueAsNumber = next < 0 ? stops.length - 1 : next;
    set(range, { "aria-valuetext": box.value || null });
  }

  /** @param {string} text */
  const change = (text) => inputs.set({ [name]: BARE_NUMBER.test(text) ? text + suffix : text });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => change(box.value.trim()));
  range.addEventListener("input", () => change(String(stops[range.valueAsNumber])));
  const element = set(field(label, box), { class: "field lab-slider" });
  element.append(range);
  return { element, show };
}

/**
 * Near enough to place a slider's thumb. It is the server that reads what was typed.
 * @param {string} text Such as "$15,400", "20k" or "1-12".
 */
function roughly(text) {
  const bare = text.toLowerCase().replace(/[, ]/g, "");
  const [, digits, size] = /([\d.]*)([km]?)\D*$/.exec(bare) ?? [];
  return (Number(digits) || 0) * ({ k: 1e3, m: 1e6 }[size] ?? 1);
}
