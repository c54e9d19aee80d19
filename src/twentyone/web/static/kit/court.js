// The upper half of a jack, queen or king. Each shape is painted by its class in cards.css.

import { svg } from "./dom.js";

const ROBE = [
  ["robe", "M27.5 70V62C31 55 37 53 43 51H57C63 53 69 55 72.5 62V70Z"],
  ["sash", "M40 52H60L57 70H43Z"],
  ["gold", "M36 53.5 40 52 45 70H41ZM64 53.5 60 52 55 70H59Z"],
  ["gold", "M50 62l3 4-3 4-3-4ZM33 62l2 3-2 3-2-3ZM67 62l2 3-2 3-2-3Z"],
];
const FACE = [
  ["skin", "M46 46h8v6q-4 5-8 0Z"],
  ["skin", "M42 30H58V39C58 46 54 49.5 50 49.5S42 46 42 39Z"],
  ["line", "M44.3 35.3q2-1.2 3.8 0M51.9 35.3q1.8-1.2 3.8 0M50 37.5l-1 4h1.8"],
  ["eye", "M46.3 37.5h.01M53.7 37.5h.01"],
];
const LIPS = ["lips", "M47.7 44.5q2.3 1.7 4.6 0"];

/** @type {Record<string, string[][]>} */
const FIGURES = {
  K: [
    [
      "silver",
      "M40 29C36 36 39 41 35.5 47 36 52 42 52 44 49H56C58 52 64 52 64.5 47 61 41 64 36 60 29Z",
    ],
    ...ROBE,
    ...FACE,
    [
      "silver",
      "M42 40C41 50 46 56 50 59 54 56 59 50 58 40 56 45 53 42.5 50 43 47 42.5 44 45 42 40Z",
    ],
    ["lips", "M48 46h4"],
    ["gold", "M40 31 37 18 44 24 50 16 56 24 63 18 60 31Z"],
    ["robe", "M39.3 28H60.7L60 31.5H40Z"],
  ],
  Q: [
    ["hair", "M41 27C34 34 39 44 33 54L44 56H56L67 54C61 44 66 34 59 27Z"],
    ...ROBE,
    ...FACE,
    ["hair", "M41 38C40 30 44 27 50 27S60 30 59 38C57 33 53 33 50 30 47 33 43 33 41 38Z"],
    LIPS,
    ["pearls", "M43 53q7 9 14 0"],
    ["gold", "M41 29 39.5 21 45.5 24 50 17.5 54.5 24 60.5 21 59 29Q50 25.5 41 29Z"],
    ["robe", "M50 21.5l1.8 2.3-1.8 2.3-1.8-2.3Z"],
  ],
  J: [
    ["gold", "M40 29C37 35 39 40 37 45 38 49 42 48 44 46H56C58 48 62 49 63 45 61 40 63 35 60 29Z"],
    ...ROBE,
    ...FACE,
    LIPS,
    ["silver", "M41 50.5 50 55 59 50.5 57 58 50 55.5 43 58Z"],
    ["silver", "M54 24C56 17 63 15 70 16.5 67 22 62 25 54 26Z"],
    ["robe", "M37 29C35 22 44 20 51 21S64 25 62 30Z"],
    ["sash", "M39 28.5H61L60 32H40Z"],
  ],
};

/** @param {string} rank */
export function court(rank) {
  const shapes = FIGURES[rank].map(([paint, d]) => svg("path", { class: paint, d }));
  return svg("g", { class: "court" }, shapes);
}
