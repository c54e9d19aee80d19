// Drills: the list of them, or the one that the address names.

import { useStyles } from "../../kit/styles.js";

/** @param {HTMLElement} root @param {import("../../shell/router.js").Place} place */
export default async function (root, place) {
  const [part] = await Promise.all([
    place.params.has("drill") ? import("./drill.js") : import("./menu.js"),
    useStyles("screens/drills/menu.css"),
    useStyles("screens/drills/stage.css"),
  ]);
  if (!place.signal.aborted) await part.default(root, place);
}
