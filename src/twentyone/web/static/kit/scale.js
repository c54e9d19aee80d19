// From a plot's values to its pixels, with ticks at round numbers.

/**
 * @typedef {object} Axis
 * @property {string} [label]
 * @property {(value: number) => string} [format]
 * @property {[number, number]} [domain] By default, what the series span.
 * @property {number[]} [ticks]
 * @property {boolean} [whole] Ticks fall on whole numbers only.
 * @property {boolean} [log]
 * @property {string[]} [names] For categories: the names of 0, 1, 2 and so on.
 */

/**
 * The span that an axis covers, and its ticks.
 * @param {Axis} axis
 * @param {number[]} values
 * @param {number} wanted About how many ticks there is room for.
 * @param {boolean} widen Whether the span grows to end on ticks.
 */
export function span(axis, values, wanted, widen) {
  const usable = values.filter((value) => Number.isFinite(value) && (!axis.log || value > 0));
  const sorted = usable.length ? usable.sort((a, b) => a - b) : [1];
  let [low, high] = axis.domain ?? [sorted[0], sorted[sorted.length - 1]];
  if (low === high) [low, high] = axis.log ? [low / 10, high * 10] : [low - 1, high + 1];
  if (axis.names) return { low, high, ticks: axis.names.map((_, at) => at) };
  const [from, to] = axis.log ? [Math.log10(low), Math.log10(high)] : [low, high];
  const step = Math.max(roundStep((to - from) / wanted), axis.log || axis.whole ? 1 : 0);
  const outward = widen && !axis.domain;
  const first = outward ? Math.floor(from / step) : Math.ceil(from / step - 1e-9);
  const last = outward ? Math.ceil(to / step) : Math.floor(to / step + 1e-9);
  const ticks = Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step || 0).map(
    (tick) => (axis.log ? 10 ** tick : tick),
  );
  if (outward) [low, high] = [ticks[0], ticks[ticks.length - 1]];
  return { low, high, ticks: axis.ticks ?? ticks };
}

/**
 * @param {Axis} axis
 * @param {{low: number, high: number}} covered
 * @param {number} start The pixel of `low`.
 * @param {number} end The pixel of `high`.
 * @returns {(value: number) => number}
 */
export function scale(axis, { low, high }, start, end) {
  const warp = axis.log ? Math.log : Number;
  return (value) => {
    const share =
      (warp(Math.min(high, Math.max(low, value))) - warp(low)) / (warp(high) - warp(low));
    return Math.round(10 * (start + share * (end - start))) / 10;
  };
}

/** @param {number} rough */
function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((step) => step * power >= rough * 0.8) ?? 10);
}
