/** Card faces as SVG images, 100 wide. The browser paints an image far faster than live SVG. */

import { isRed, rankOf } from "./cards.js";
import { courtBelt, courtFigure, LIVERIES } from "./courts.js";
import { RANK_PATHS, RANK_STROKE, SUIT_PATHS } from "./glyphs.js";

/**
 * @typedef {object} Style
 * @property {boolean} [compact] For small cards: a huge index over one large emblem.
 * @property {boolean} [colourBlind] Black suits are light on dark, which needs no sense of hue.
 * @property {boolean} [bare] Leaves the paper to the element's background, which can then be tinted.
 * @property {boolean} [largePrint] Nothing but the rank and the suit, as large as they will go.
 * @property {number} [height] Only compact and large-print cards can be taller than 140.
 * @property {number} [strip] How far down the card the rank and the suit may reach.
 * @property {number} [shown] How much of a compact card is in view, for its emblem to fit.
 */

export const USUAL_STRIP = { full: 27.5, compact: 46, tall: 54 };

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

/** An emblem, if there is room for it whole. @param {string} card @param {number} top @param {number} bottom */
function compactArt(card, top, bottom) {
  const room = bottom - top;
  if (room < 36) return "";
  if (rankOf(card) <= 10) return pip(card[1], 50, top + room / 2, Math.min(3.6, room / 29));
  const panel = `<path d="M0 ${top + room * 0.28}h100V${bottom}H0z" fill="${LIVERIES[card[1]].wash}"/>`;
  const scale = Math.min(1.8, room / 64);
  return `${panel}<g transform="translate(50 ${bottom + 1 - 70 * scale})scale(${scale})">${courtFigure(card)}</g>`;
}

/** Side by side in a shallow strip, and one over the other in a deep one. @param {string} card @param {string} ink @param {number} strip */
function largeArt(card, ink, strip) {
  const stacked = strip >= 108;
  const room = strip * 0.9 - 2;
  const top = 1.5 + strip * 0.05;
  const wide = { T: 24.5, Q: 20.5, A: 18 }[card[0]] ?? 16;
  const tall = Math.min(stacked ? room * 0.55 : room, 84) / 30;
  const across = Math.min(tall * (stacked ? 1 : 1.25), (stacked ? 88 : 47) / (wide + 6));
  const x = (stacked ? 50 : 28) - (wide / 2) * across;
  const high = Math.min(tall, across * 1.7);
  const rank = `<path fill="none" stroke="${ink}" stroke-width="5.6" transform="translate(${x} ${top + 3 * high})scale(${across} ${high})" d="${RANK_PATHS[card[0]]}"/>`;
  if (stacked) return rank + pip(card[1], 50, top + room * 0.795, room * 0.0195);
  return rank + pip(card[1], 76, top + 15 * high, Math.min(room / 21, 2.15));
}

/** @param {string} card @param {Style} style */
function draw(
  card,
  { compact, colourBlind, bare, largePrint, height = 140, strip, shown = height },
) {
  const { paper, ink } = coloursOf(card, colourBlind);
  strip ??= compact ? USUAL_STRIP.compact : USUAL_STRIP.full;
  const corner = (largePrint ? largeArt : index)(card, ink, strip);
  let art = corner;
  if (!largePrint)
    art = compact
      ? compactArt(card, Math.max(strip, 51), shown) + corner
      : fullArt(card) + withReflection(corner);
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 ${height}" preserveAspectRatio="none" fill="${ink}" stroke-linecap="round" stroke-linejoin="round"><path d="M0 0h100V${height}H0z" fill="${bare ? "none" : paper}"/>${art}</svg>`;
}

/** @type {Map<string, string>} */
const drawn = new Map();

/** The `src` for an image of this card. Round its corners in CSS. @param {string} card @param {Style} [style] */
export function faceUrl(card, style = {}) {
  const key = card + JSON.stringify(style);
  const url = drawn.get(key) ?? `data:image/svg+xml,${encodeURIComponent(draw(card, style))}`;
  drawn.set(key, url);
  return url;
}
