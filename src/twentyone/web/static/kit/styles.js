// Stylesheets that load with the code that needs them.

import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const loaded = new Map();

/** Settles once it is in force. @param {string} path Under static/, such as "screens/table/felt.css". */
export function useStyles(path) {
  if (!loaded.has(path)) {
    const link = h("link", { rel: "stylesheet", href: `/static/${path}` });
    loaded.set(path, new Promise((done) => (link.onload = link.onerror = done)));
    document.head.append(link);
  }
  return loaded.get(path);
}
