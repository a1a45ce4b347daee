/** Card faces as SVG images, 100 by 140. The browser paints an image far faster than live SVG. */

import { isRed, rankOf } from "./cards.js";
import { courtBelt, courtFigure, LIVERIES } from "./courts.js";
import { RANK_PATHS, RANK_STROKE, SUIT_PATHS } from "./glyphs.js";

/**
 * @typedef {object} Style
 * @property {boolean} [compact] For small cards: a huge index over one large emblem.
 * @property {boolean} [colourBlind] Black suits are light on dark, which needs no sense of hue.
 * @property {boolean} [bare] Leaves the paper to the element's background, which can then be tinted.
 * @property {number} [squeeze] Below 1, shrinks the index to fit a tightly packed column.
 */

export const CARD_RATIO = 1.4;

/** How far down the card its index reaches, in card widths. @param {boolean} compact */
export const indexDepth = (compact) => (compact ? 0.46 : 0.275);

/** @param {string} card @param {boolean} [colourBlind] */
export function coloursOf(card, colourBlind) {
  if (isRed(card)) return { paper: "#fffdf8", ink: colourBlind ? "#c93c00" : "#c81e2f" };
  return colourBlind ? { paper: "#252b3a", ink: "#f7f8fc" } : { paper: "#fffdf8", ink: "#1c1d26" };
}

/** For 2 to 10: how many rows of side pips, and the heights of the middle ones. */
const PIPS = [
  [0, 48, 92],
  [0, 44, 70, 96],
  [2],
  [2, 70],
  [3],
  [3, 57],
  [3, 57, 83],
  [4, 70],
  [4, 51, 89],
];

/** @param {string} suit @param {number} x @param {number} y @param {number} scale */
const pip = (suit, x, y, scale, upright = true) =>
  `<path transform="translate(${x} ${y})scale(${upright ? scale : -scale})" d="${SUIT_PATHS[suit]}"/>`;

/** Keeps the pips to be counted apart from those of the index. @param {string} fill */
const frame = (fill) =>
  `<rect x="6" y="29" width="88" height="82" rx="5" fill="${fill}" stroke="#d3a544" stroke-width=".6"/>`;

/** @param {string} art */
const withReflection = (art) => `${art}<g transform="rotate(180 50 70)">${art}</g>`;

/** @param {string} card @param {string} ink @param {number} depth In the card's own units. */
function index(card, ink, depth) {
  const scale = depth / 38;
  const margin = 4 + depth / 7;
  const rank = `<path fill="none" stroke="${ink}" stroke-width="${RANK_STROKE}" transform="translate(${margin} ${8.2 * scale})scale(${scale})" d="${RANK_PATHS[card[0]]}"/>`;
  return rank + pip(card[1], 102 - margin - 13 * scale, 20.2 * scale, 1.36 * scale);
}

/** @param {string} card */
function pips(card) {
  const [rows, ...middle] = PIPS[rankOf(card) - 2];
  const [top, scale] = rows === 4 ? [41.5, 0.85] : [44, rows ? 1 : 1.1];
  const places = middle.map((y) => [50, y]);
  for (let row = 0; row < rows; row++) {
    const y = top + (row * (140 - 2 * top)) / (rows - 1);
    places.push([26, y], [74, y]);
  }
  return places.map(([x, y]) => pip(card[1], x, y, scale, y <= 70)).join("");
}

/** @param {string} card */
function ace(card) {
  const ring = `<g fill="none" stroke="#d3a544"><circle cx="50" cy="70" r="32" stroke-width=".8"/><circle cx="50" cy="70" r="35.5" stroke-width="1.6" stroke-dasharray="0 4.647"/></g>`;
  return ring + pip(card[1], 50, card[1] === "H" ? 72 : 69, 2.1);
}

/** @param {string} card */
function fullArt(card) {
  if (rankOf(card) === 1) return ace(card);
  if (rankOf(card) <= 10) return frame("none") + pips(card);
  const figure = withReflection(`<g transform="translate(50)">${courtFigure(card)}</g>`);
  return `${frame(LIVERIES[card[1]].wash)}${figure}<g transform="translate(50)">${courtBelt(card)}</g>`;
}

/** @param {string} card */
function compactArt(card) {
  if (rankOf(card) <= 10) return pip(card[1], 50, 93, 3.2);
  const panel = `<path d="M0 72h100v68H0z" fill="${LIVERIES[card[1]].wash}"/>`;
  return `${panel}<g transform="translate(50 39)scale(1.46)">${courtFigure(card)}</g>`;
}

/** @param {string} card @param {Style} style */
function draw(card, { compact = false, colourBlind = false, bare = false, squeeze = 1 }) {
  const { paper, ink } = coloursOf(card, colourBlind);
  const corner = index(card, ink, 100 * indexDepth(compact) * squeeze);
  const art = compact ? compactArt(card) + corner : fullArt(card) + withReflection(corner);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" preserveAspectRatio="none" fill="${ink}" stroke-linecap="round" stroke-linejoin="round"><path d="M0 0h100v140H0z" fill="${bare ? "none" : paper}"/>${art}</svg>`;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/** The `src` for an image of this card. Round its corners in CSS. @param {string} card @param {Style} [style] */
export function faceUrl(card, style = {}) {
  const key = [card, style.compact, style.colourBlind, style.bare, style.squeeze].join();
  const url = drawn.get(key) ?? `data:image/svg+xml,${encodeURIComponent(draw(card, style))}`;
  drawn.set(key, url);
  return url;
}
