// Figures as people read them. One that is undefined is a dash.

/** @typedef {number | null | undefined} Figure */

/**
 * Such as 1,250 or −0.43. With `signed`, a plus is shown too.
 * @param {Figure} value
 * @param {number} [places]
 * @param {{signed?: boolean}} [options]
 */
export function number(value, places = 0, { signed = false } = {}) {
  if (value == null) return "–";
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  const signDisplay = signed ? "exceptZero" : "negative";
  return value.toLocaleString("en-US", { ...digits, signDisplay }).replace("-", "−");
}

/**
 * Such as $10, $7.50 or −$1,250.
 * @param {Figure} amount
 * @param {{signed?: boolean, places?: number}} [options]
 */
export function money(amount, { signed = false, places } = {}) {
  const shown = places ?? (Math.round((amount ?? 0) * 100) % 100 ? 2 : 0);
  return number(amount, shown, { signed }).replace(/\d/, "$$$&");
}

/**
 * A share as a percentage.
 * @param {Figure} share
 * @param {number} [places]
 * @param {{signed?: boolean}} [options]
 */
export function percent(share, places = 1, options) {
  return share == null ? "–" : `${number(100 * share, places, options)}%`;
}

/** Whose edge an EV is, and its size: such as ["House edge", "0.41%"]. @param {number} ev */
export function edge(ev) {
  return [ev >= 0.00005 ? "Your edge" : "House edge", percent(Math.abs(ev), 2)];
}

/** A count, such as +3, 0 or −1.5. @param {Figure} count */
export function signedCount(count) {
  return number(count, Number.isInteger(count) ? 0 : 1, { signed: true });
}

/** Such as 12K or 3.5M. @param {number} value */
export function compact(value) {
  const options = /** @type {const} */ ({ notation: "compact", maximumSignificantDigits: 4 });
  return value.toLocaleString("en-US", options).replace("-", "−");
}

/** Such as "1 round" or "2,000 rounds". @param {number} amount @param {string} noun */
export function counted(amount, noun) {
  return `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
