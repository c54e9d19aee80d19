// Line icons. They stand beside words, so a screen reader passes over them.

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";
const PATHS = {
  table:
    "M11 4h7a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2h-7a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM6 6.5 4 7a2 2 0 0 0-1.4 2.4L5 18.5M14.5 9l2.2 3-2.2 3-2.2-3Z",
  drills: `${RING}M12 7.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM12 11.7v.6`,
  chart:
    "M6 4h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  lab: "M8.5 3h7M10 3v6l-5.3 9a2 2 0 0 0 1.7 3h11.2a2 2 0 0 0 1.7-3L14 9V3M7 15h10",
  record: "M4 4v16h16M7.5 15l4-5 3 3L20 6.5",
  learn: "M12 6.5C10 4.8 7 4.5 3 5v13c4-.5 7-.2 9 1.5 2-1.7 5-2 9-1.5V5c-4-.5-7-.2-9 1.5v13",
  right: "M5 12.5l4.5 4.5L19 7.5",
  wrong: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  hint: "M9.5 21h5M9 17.5c0-3-3-3.8-3-8.5a6 6 0 0 1 12 0c0 4.7-3 5.5-3 8.5Z",
  warning: "M12 4 2.5 20h19ZM12 10v4.5M12 17.2v.1",
  plain: `${RING}M12 11v5.5M12 7.7v.1`,
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3c-.7.4-1 .9-1 1.7M12 16.7v.1`,
  settings:
    "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM9 15a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
  theme: `${RING}M12 3v18M12 8l6-2.5M12 13l8.5-3.5M12 18l8.5-3.5`,
  down: "M6 9.5l6 6 6-6",
  next: "M9.5 6l6 6-6 6",
  back: "M14.5 6l-6 6 6 6",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7Z",
  play: "M8 5v14l11-7Z",
  stop: "M7 7h10v10H7Z",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const props = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: PATHS[name] }));
}
