/**
 * The twelve court figures, from the head to the belt. The origin is the middle of the card's
 * top edge and the belt is at y = 70, where the figure meets its own reflection.
 */

import { SUIT_PATHS } from "./glyphs.js";

const INK = "#22202b";
const GOLD = "#eab64a";
const LINEN = "#fffaf0";
const STEEL = "#cfd8e0";
const LEAF = "#4f9468";
const LIPS = "#bb3540";

/** @typedef {{robe: string, trim: string, wash: string}} Livery */
/** @typedef {Livery & {skin: string, hair: string, suit: string}} Look */

/** Warm for the red suits and cool for the black. @type {Record<string, Livery>} */
export const LIVERIES = {
  C: { robe: "#23504f", trim: "#5d9c8f", wash: "#e0ece6" },
  D: { robe: "#d6452b", trim: "#932424", wash: "#fcebd5" },
  H: { robe: "#c42237", trim: "#7d1a35", wash: "#fbe4df" },
  S: { robe: "#26355c", trim: "#6485bd", wash: "#e1e8f3" },
};

/** Adds the mirror image of a path whose points are all written "x,y". @param {string} d */
const both = (d) => d + d.replace(/(-?[\d.]+),/g, (_, x) => ` ${-x},`);
/** @param {string} fill @param {string} d */
const shape = (fill, d) => `<path fill="${fill}" d="${d}"/>`;
/** @param {string} colour @param {number} width @param {string} d */
const line = (colour, width, d) =>
  `<path fill="none" stroke="${colour}" stroke-width="${width}" d="${d}"/>`;
/** @param {string} fill @param {number} x @param {number} y @param {number} r */
const bead = (fill, x, y, r) => `<circle fill="${fill}" cx="${x}" cy="${y}" r="${r}"/>`;
/** @param {string} fill @param {number} x @param {number} y @param {number} r */
const beads = (fill, x, y, r) => bead(fill, x, y, r) + bead(fill, -x, y, r);
/** @param {string} fill @param {string} suit @param {number} y @param {number} scale */
const badge = (fill, suit, y, scale) =>
  `<path fill="${fill}" stroke="none" transform="translate(0 ${y})scale(${scale})" d="${SUIT_PATHS[suit]}"/>`;

/** @param {Look} look @param {string} outline */
const face = ({ skin }, outline) =>
  shape(skin, both(outline)) +
  line("#e2685533", 3.6, both("M5.8,34.5l.1,0")) +
  shape("#fff", both("M2.3,29.7q2.3,-2.3 4.8,-.2q-2.3,1.6 -4.8,.2")) +
  line(INK, 1.9, "M-4.1 29.4h.01M5.2 29.4h.01") +
  line(INK, 0.6, "M-7.4 26.8q2.5-1.7 5.2-.4M7.4 26.8q-3-1.9-5.4-.2C.6 28 1 31 2 34q-1.3 1.2-3 .5");

/** @param {Look} look */
const king = (look) =>
  shape(look.hair, both("M0,19L10.5,19C14,25 12.5,31 15.5,36C18,41 14,46 9,44L0,44")) +
  line(INK, 0.4, both("M11.5,27C11.5,33 15,38 13,41.5")) +
  shape(look.robe, both("M0,44C12,44 27,45 33,53C37,58 38,65 38,70L0,70")) +
  line(GOLD, 1.3, both("M28,50C24,56 23,63 23.5,69")) +
  line(look.trim, 2.4, both("M31.5,55C28.5,60 28,65 28.3,69")) +
  shape(GOLD, both("M0,46L11,46L9,70L0,70")) +
  shape(LINEN, both("M8,42C14,42.5 20,44 25,47C20,54 17.5,62 17.5,70L8.5,70C8,60 11,52 8,42")) +
  line(INK, 1.1, both("M14,47l0,1.6M19,48.5l-.4,1.6M14.8,54l-.2,1.6M13,61l0,1.6")) +
  badge(look.robe, look.suit, 61, 0.43) +
  face(look, "M0,20L9.5,20L9.5,32C9.5,39 5,43 0,43") +
  shape(look.hair, both("M0,41.5C4,41.5 4,38 5.5,37.5Q8.8,36.5 9.6,31C12.5,42 7,50 0,54.5")) +
  line(INK, 0.4, both("M6.8,41Q6.5,45.5 4,48.5M3,43.5Q3,47 1.5,50")) +
  line(LIPS, 1.2, "M-1.8 39.3q1.8.8 3.6 0") +
  shape(look.hair, both("M0,36C3,34.5 5,38 8.5,36.5C7,40.5 2,39.5 0,37.5")) +
  shape(look.robe, both("M0,9C7,9 11,12 11,19L0,19")) +
  shape(GOLD, both("M0,7.5Q2,14 6,15.5Q11,15 14.5,10L11,20L0,20")) +
  shape(GOLD, both("M0,18.5Q6,18.5 11.5,19.5L11,23.5Q6,22.5 0,22.5")) +
  beads(LINEN, 14.6, 9.5, 1.6) +
  bead(LINEN, 0, 6.8, 1.8) +
  line(look.robe, 2, both("M0,20.5l.01,0M6.5,20.9l.01,0"));

/** @param {Look} look */
const queen = (look) =>
  shape(look.wash, both("M0,50L14,52L25,38Q21,38 20,33.5Q16,35 13,31L0,31")) +
  line(look.trim, 0.5, both("M12,49L20,34.5M13,51L22.5,38")) +
  shape(look.hair, both("M0,16C10,16 14,22 13.5,30C13,36 18,40 16.5,46C16,50 12,52 8,52L0,52")) +
  line(INK, 0.4, both("M11,31C10,37 15,41 13,47")) +
  shape(look.robe, both("M0,49L15,48.5C25,46 33,51 33,59C35,62 36,66 36,70L0,70")) +
  line(GOLD, 1.2, both("M21,49.5Q26,53 25.5,60M26.5,51Q30,54.5 29.5,59.5")) +
  line(LINEN, 2, both("M20.5,61.5Q27,63.5 32.5,60.5")) +
  shape(look.trim, both("M0,52L17,50C18,58 14,64 11,70L0,70")) +
  shape(GOLD, both("M0,58.5Q12,58 18,48.5L14,48L0,50")) +
  shape(look.skin, both("M0,40L3.8,40C3.5,46 7,47.5 14,48.3Q9,55.3 0,55.5")) +
  `<g stroke-dasharray="0 1.9">${line(LINEN, 1.6, both("M0,51Q4.5,50.5 6,46.8"))}</g>` +
  badge(GOLD, look.suit, 63.2, 0.33) +
  face(look, "M0,20L9,20L9,31C9,38 4,42.8 0,42.8") +
  `<g stroke="none">${shape(LIPS, both("M0,37.3Q1.2,36.4 3,37.9Q1.6,39.8 0,39.7"))}</g>` +
  shape(look.hair, both("M0,21Q3,24.5 7.5,25Q9,27 9.2,32C13,27 12.5,19 7,17L0,17")) +
  beads(GOLD, 9.5, 36, 1.3) +
  shape(GOLD, both("M0,8L3,14.5L6.5,10.5L7.8,16L13,13L10,21.5Q5,19 0,19")) +
  beads(LINEN, 6.6, 9.8, 1.3) +
  beads(LINEN, 13.2, 12.5, 1.3) +
  bead(LINEN, 0, 7, 1.6) +
  bead(look.robe, 0, 15.8, 1.5);

/** @param {Look} look */
const jack = (look) =>
  shape(look.hair, both("M0,19L11,19C13.5,25 12,31 14.5,35C16,39.5 12,42 8,40.5L0,40")) +
  line(INK, 0.4, both("M11,28C10.5,33 13.5,36 11.5,38.5")) +
  shape(look.trim, both("M0,46C12,46 26,46 31,53C35,58 36,65 36,70L0,70")) +
  line(GOLD, 1.6, both("M23,50Q26.5,58 26,69M28.5,53Q32,60 31.5,69")) +
  shape(look.robe, both("M0,46L21,46.5Q17,58 19,70L0,70")) +
  line(GOLD, 0.9, both("M8,55L15.5,52M8,60L15,57M8,65L15,62")) +
  shape(GOLD, both("M0,52L6,52L6,64L0,68")) +
  badge(look.robe, look.suit, 60, 0.38) +
  shape(look.skin, both("M0,39L4.5,39L4.5,47L0,50")) +
  shape(LINEN, both("M0,48.5L5,43L14.5,46.5Q12,53 5.5,54.5L0,48.5")) +
  face(look, "M0,20L9.2,20L9.2,32C9.2,38.5 4.5,43 0,43") +
  line(LIPS, 1, "M-2.6 38q2.8 1.5 5.4-.3") +
  shape(look.hair, "M-10 20v9q1-4 4-5 5 .5 9-1 3 1.5 5 1.5 1.5 1.5 2 4.5v-9") +
  shape(look.robe, "M-11 21C-17 15-7 10 3 10s18 5 14 8.5Q15 21 11 21.5") +
  shape(LINEN, "M-6.5 19C-14 18-18 11-17 4.5-10 6-5.5 11-6.5 19") +
  line(INK, 0.4, "M-7 18Q-10 11-15 6.5") +
  shape(GOLD, both("M0,18Q6,18 11.5,19.8L11,23Q6,21.3 0,21.3")) +
  bead(look.trim, -7, 20, 2.2);

/** What a figure holds, drawn upright with the hand at y = 60. @type {Record<string, (look: Look) => string>} */
const PROPS = {
  sword: () =>
    shape(STEEL, both("M0,29L2.4,34L2.4,54L0,54")) +
    line(INK, 0.4, "M0 34v19") +
    shape(GOLD, both("M0,53.5L6.5,52.5L6.5,55.5L1.3,56L1.3,66L0,66")),
  sceptre: ({ robe }) =>
    shape(GOLD, both("M0,29L1,31L3,32L1,33L1,44L3,45L1.1,47L1.1,66L0,66")) +
    bead(robe, 0, 39, 4.5) +
    line(GOLD, 1.1, "M-4 39h8M0 35v4"),
  axe: () =>
    shape(GOLD, both("M0,29L1.2,33L1.2,66L0,66")) +
    shape(STEEL, both("M1.2,37Q4.5,37 6,33Q10,39.5 6,46Q4.5,42 1.2,42L1.2,37")),
  spear: ({ robe }) =>
    shape(GOLD, "M-1 41h2v25h-2z") +
    shape(robe, "M1 43h10l-3 3 3 3H1z") +
    shape(STEEL, both("M0,29Q1.5,34 3.8,37.5L0,42")),
  rose: ({ robe }) =>
    line(LEAF, 1.3, "M0 42v23") +
    shape(LEAF, "M0 53q0-6 6.5-6.5Q6 52 0 53") +
    beads(robe, 3.4, 37.2, 2.9) +
    beads(robe, 2.2, 41.3, 2.9) +
    bead(robe, 0, 34.7, 2.9) +
    bead(GOLD, 0, 38.3, 2.2),
  lily: ({ trim }) =>
    line(LEAF, 1.3, "M0 42v23") +
    shape(LEAF, "M0 55q0-7 6-9 0 7-6 9") +
    shape(trim, both("M0,31Q4,35 2,40L0,43")) +
    shape(LINEN, both("M0,45C5,44 4,38 7,34.5C2,34.5 0,39 0,42")),
  branch: () =>
    line(INK, 0.9, "M0 36v29") +
    shape(
      LEAF,
      both("M0,30Q3.5,34 0,39M0,44Q1,38 6.5,37.5Q6,43 0,44M0,51Q1,45 6.5,44.5Q6,50 0,51"),
    ),
};

/** Skin, hair, what is held, and which way the figure looks. @type {Record<string, [string, string, string, number]>} */
const CAST = {
  KC: ["#c98f66", "#e6e2dc", "sceptre", 1],
  KD: ["#f6d3b3", "#b9692f", "axe", -1],
  KH: ["#f3c9a5", "#f1ece2", "sword", 1],
  KS: ["#eec5a2", "#8b909c", "sword", -1],
  QC: ["#f6d3b3", "#a8562b", "branch", -1],
  QD: ["#cf966c", "#3d2c2b", "lily", 1],
  QH: ["#f9dcc2", "#dc9a3e", "rose", -1],
  QS: ["#f3cfb1", "#3a3547", "lily", 1],
  JC: ["#f3c9a5", "#d9a347", "spear", 1],
  JD: ["#f6d3b3", "#7a4a2c", "spear", -1],
  JH: ["#e2ae85", "#4a332c", "branch", 1],
  JS: ["#c98f66", "#38303a", "axe", -1],
};

/** @type {Record<string, (look: Look) => string>} */
const FIGURES = { J: jack, Q: queen, K: king };

/** @param {string} card */
export function courtFigure(card) {
  const [skin, hair, prop, facing] = CAST[card];
  const look = { ...LIVERIES[card[1]], skin, hair, suit: card[1] };
  const hand =
    shape(skin, "M-3 58q3-2 6 0v5q-3 2-6 0-1.2-2.5 0-5") + line(INK, 0.4, "M0 59.6h3M0 61.5h3");
  return `<g stroke="${INK}" stroke-width=".6" transform="scale(${facing} 1)">${FIGURES[card[0]](look)}<g transform="translate(29)rotate(5 0 60)">${PROPS[prop](look)}${hand}</g></g>`;
}

/** Hides the seam between a figure and its reflection. @param {string} card */
export function courtBelt(card) {
  const reach = card[0] === "K" ? 38.5 : 36.5;
  const studs = line(LIVERIES[card[1]].robe, 1.6, both(`M0,70L${reach - 2},70`));
  return `<g stroke="${INK}" stroke-width=".6">${shape(GOLD, both(`M0,68L${reach},68l0,4L0,72`))}<g stroke-dasharray="0 4.9">${studs}</g></g>`;
}
