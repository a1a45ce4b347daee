/** Where every pile and card goes on a board of a given size. Arithmetic only. */

import { SUITS } from "../cards/cards.js";
import { USUAL_STRIP } from "../cards/faces.js";
import { CELLS, COLUMNS, cardsIn, isColumn } from "./piles.js";

/** @import { Position } from "./piles.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {pile: string, depth: number, strip: number, shown?: number}} Place */
/**
 * @typedef {object} Layout
 * @property {number} width Of the board.
 * @property {number} height
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} gap
 * @property {boolean} compact
 * @property {boolean} largePrint
 * @property {boolean} spread Short columns open out to use the height.
 * @property {number} faceHeight In hundredths of the card's width, as are strips.
 * @property {Map<string, Point>} piles
 */

const COMPACT_BELOW_PX = 72;
/** In card widths: the top row, and a column of thirteen with every index in full view. */
const HEIGHT_WANTED = 6.6;
/** Few sizes of index, so that few faces are ever drawn. */
const SQUEEZES = [1, 0.85, 0.72, 0.6, 0.5, 0.42];
/** A spread column makes room for this many cards, so that it seldom has to close up. */
const CAPACITIES = [9, 12, 15, 19];

/**
 * @param {number} width @param {number} height
 * @param {{cells: number, leftHanded: boolean, largePrint: boolean}} options
 * @returns {Layout}
 */
export function layOut(width, height, { cells, leftHanded, largePrint }) {
  // A phone on its side has no height to spare, so cells and foundations flank the columns.
  const flanked = height < 440 && width > height * 1.4;
  const across = flanked ? 10.4 : 8;
  const widest = width / (across * 1.06 + 0.06);
  const cardWidth = Math.floor(Math.min(widest, height / (flanked ? 6.1 : HEIGHT_WANTED)));
  const compact = cardWidth < COMPACT_BELOW_PX;
  const upright = height > width * 0.95;
  // Where the width limits the cards, the simpler faces grow taller instead.
  const stretch =
    upright && (compact || largePrint) ? Math.floor((height / width) * 12) * 10 - 20 : 0;
  const faceHeight = Math.max(140, Math.min(stretch, 180));
  const cardHeight = Math.round((cardWidth * faceHeight) / 100);
  const gap = Math.min((width - across * cardWidth) / (across + 1), cardWidth * 0.2);
  const pitch = cardWidth + gap;
  const left = (width - across * pitch + gap) / 2;
  const top = Math.round(cardWidth * 0.1);

  /** @type {Map<string, Point>} */
  const piles = new Map();
  /** @param {string} pile @param {number} slot @param {number} y */
  const put = (pile, slot, y) => piles.set(pile, { x: Math.round(left + slot * pitch), y });
  const groups = [CELLS.slice(0, cells), SUITS];
  if (leftHanded) groups.reverse();
  // The two groups huddle outwards, which opens a space between them.
  const huddle = (gap * 0.35) / pitch;
  groups.forEach((group, side) => {
    [...group].forEach((pile, i) => {
      if (flanked) put(pile, side * (across - 1), top + i * (cardHeight + top));
      else put(pile, side ? 4 + i + (3 - i) * huddle : i - i * huddle, top);
    });
  });
  const columnsTop = flanked ? top : top + cardHeight + Math.round(cardWidth * 0.22);
  [...COLUMNS].forEach((pile, i) => {
    put(pile, flanked ? i + 1.2 : i, columnsTop);
  });
  const spread = upright || largePrint;
  return {
    width,
    height,
    cardWidth,
    cardHeight,
    gap,
    compact,
    largePrint,
    spread,
    faceHeight,
    piles,
  };
}

/** @param {Layout} layout @param {Position} position @returns {Map<string, Place>} By card. */
export function placeCards(layout, position) {
  const places = new Map();
  for (const [pile, { x, y }] of layout.piles) {
    const cards = cardsIn(position, pile);
    const step = isColumn(pile) ? columnStep(layout, y, cards.length) : 0;
    const [covered, open] = [faceOf(layout, step), faceOf(layout)];
    cards.forEach((card, depth) => {
      const face = step && depth < cards.length - 1 ? covered : open;
      places.set(card, { x, y: y + Math.round(depth * step), pile, depth, ...face });
    });
  }
  return places;
}

/** How to draw a card of which so much is in view. @param {Layout} layout @param {number} [step] */
function faceOf({ cardWidth, compact, largePrint, spread, faceHeight }, step = Infinity) {
  const inView = (100 * step) / cardWidth;
  const shown = Math.min(faceHeight, 2 * Math.floor(inView / 2));
  if (largePrint) return { strip: shown };
  const usual = USUAL_STRIP[compact ? (spread ? "tall" : "compact") : "full"];
  const squeeze = SQUEEZES.find((size) => size * usual * 0.94 <= inView) ?? Math.min(...SQUEEZES);
  return { strip: usual * squeeze, shown: compact && spread ? shown : undefined };
}

/** @param {Layout} layout @param {number} top @param {number} length */
function columnStep({ height, cardWidth, cardHeight, compact, spread }, top, length) {
  const room = height - top - cardHeight - cardWidth * 0.06;
  const usual =
    cardWidth * (compact ? Math.min(0.72, Math.max(0.48, room / cardWidth / 12)) : 0.29);
  const capacity = CAPACITIES.find((most) => most >= length) ?? length;
  const opened = spread ? Math.min(cardHeight * 0.72, room / (capacity - 1)) : 0;
  return Math.max(opened, Math.min(usual, room / Math.max(1, length - 1)));
}

/**
 * How much of a card whose corner is at this point lies over each pile, from 0 to 1, most first.
 * A column reaches to the foot of the board.
 * @param {Layout} layout @param {Point} corner
 */
export function overlaps({ piles, cardWidth, cardHeight }, corner) {
  return [...piles]
    .map(([pile, { x, y }]) => {
      const dy = isColumn(pile) ? Math.max(0, y - corner.y) : Math.abs(y - corner.y);
      const across = Math.max(0, 1 - Math.abs(x - corner.x) / cardWidth);
      return { pile, share: across * Math.max(0, 1 - dy / cardHeight) };
    })
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}

/** @param {Layout} layout @param {Point} point */
export function pileAt({ piles, cardWidth, cardHeight, gap }, point) {
  for (const [pile, { x, y }] of piles) {
    const within = Math.abs(point.x - x - cardWidth / 2) <= (cardWidth + gap) / 2;
    if (within && point.y >= y && (isColumn(pile) || point.y <= y + cardHeight)) return pile;
  }
  return null;
}
