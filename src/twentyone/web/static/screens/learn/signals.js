// The hand signals, drawn from above as the player sees them.

import { svg } from "../../kit/dom.js";

/** Each finger's place across the knuckles and its length, from the index to the little one. */
const FINGERS = [
  [-12, 33],
  [-3.5, 36],
  [5, 33],
  [13, 26],
];
const CURLED = 9;
const DIAMOND = "M16 19l7 9-7 9-7-9Z";
const SPADE = "M8 17c-7 6-3 9-.6 7l-1 3h3.2l-1-3c2.4 2 6.4-1-.6-7Z";
/** A hand on which each play might be made. @type {Record<string, string>} */
const HELD = { hit: "54", stand: "K9", double: "65", split: "88", surrender: "K6" };

/** @type {Record<string, () => SVGElement[]>} */
const DRAWINGS = {
  hit: () => [
    ...chips(46),
    mark("M96 76a9 9 0 0 1 15-8M89 78a16 16 0 0 1 27-16"),
    hand("translate(119 107) rotate(-8)", [0]),
  ],
  stand: () => [
    ...chips(46),
    hand("translate(110 100) rotate(-14)", [-7, -1, 5, 13]),
    mark("M76 55q28-15 58 0M84 46l-8 9 12 2M126 46l8 9-12 2"),
  ],
  double: () => [
    ...chips(34, 62),
    hand("translate(122 102)", [0]),
    mark("M110 57v-7M100 61l-5-5M120 61l5-5"),
  ],
  split: () => [...chips(34, 62), hand("translate(120 102)", [-15, 13])],
  surrender: () => [
    ...chips(46),
    mark("M22 106h80M96 100l7 6-7 6"),
    hand("translate(137 133) rotate(-24)", [0]),
  ],
};

/** @param {string} action @param {string} [description] Without one it is only decoration. */
export function signalDrawing(action, description) {
  const named = description ? { role: "img", "aria-label": description } : { "aria-hidden": true };
  return svg(
    "svg",
    { class: "signal", viewBox: "0 0 170 140", ...named },
    cards(HELD[action]),
    DRAWINGS[action](),
  );
}

/** @param {string} ranks */
function cards(ranks) {
  return [...ranks].map((rank, at) =>
    svg(
      "g",
      { transform: `translate(${24 + 17 * at} ${14 - 4 * at})` },
      svg("rect", { class: "face", width: 32, height: 44, rx: 3 }),
      svg("text", { class: at ? "red" : null, x: 4, y: 13 }, rank),
      svg("path", { class: at ? "red" : "black", d: at ? DIAMOND : SPADE }),
    ),
  );
}

/** A stack at each of these places across the table. @param {...number} places */
function chips(...places) {
  return places.flatMap((cx) => [
    svg("circle", { class: "clay", cx, cy: 82, r: 12 }),
    svg("circle", { class: "spots", cx, cy: 82, r: 10, pathLength: 12 }),
    svg("circle", { class: "face", cx, cy: 82, r: 5.5 }),
  ]);
}

/** How the hand moves. @param {string} d */
function mark(d) {
  return svg("path", { class: "movement", d });
}

/**
 * A right hand, back upward, with its knuckles at the origin.
 * @param {string} transform
 * @param {number[]} spread The angle of each finger that is held out, from the index on.
 */
function hand(transform, spread) {
  const fingers = FINGERS.map(([x, length], at) => {
    const out = at < spread.length ? length : CURLED - at;
    const turned = `rotate(${spread[at] ?? 0} ${x} 4)`;
    return svg("rect", {
      x: x - 4.3,
      y: -out,
      width: 8.6,
      height: out + 14,
      rx: 4.3,
      transform: turned,
    });
  });
  const open = spread.length === FINGERS.length;
  const thumb = { x: -17, y: open ? -2 : 2, width: 9.5, height: open ? 30 : 25, rx: 4.7 };
  return svg(
    "g",
    { class: "skin", transform },
    svg("rect", { ...thumb, transform: `rotate(${open ? -40 : -20} -12 24)` }),
    fingers,
    svg("path", { d: "M-16.3 2v16q0 9 5 15v8h23v-8q5.6-7 5.6-17V3" }),
    svg("rect", { class: "cuff", x: -14, y: 37, width: 28.5, height: 40, rx: 2 }),
  );
}
