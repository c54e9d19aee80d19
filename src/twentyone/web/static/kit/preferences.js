// How this browser shows the app. What is played, and by which rules, is kept in the record.

/** Each is also an attribute of the page, such as `data-theme`, for the stylesheets. */
const USUAL = { theme: "auto", motion: "auto", keys: "on", pace: "normal" };

/** @typedef {keyof typeof USUAL} Name */

/** @param {Name} name */
export function preference(name) {
  return document.documentElement.dataset[name] ?? USUAL[name];
}

/** @param {Name} name @param {string} value */
export function prefer(name, value) {
  document.documentElement.dataset[name] = value;
  localStorage.setItem(name, value);
}

export function applyPreferences() {
  for (const [name, usual] of Object.entries(USUAL)) {
    document.documentElement.dataset[name] = localStorage.getItem(name) ?? usual;
  }
}

/** Whether things may move, by the user's word here and in the system's settings. */
export function motionAllowed() {
  return preference("motion") === "auto" && !matchMedia("(prefers-reduced-motion)").matches;
}
