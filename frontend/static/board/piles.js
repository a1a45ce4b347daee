/** Piles and what lies in them. A pile is a column 1-8, a free cell a-d or a foundation's suit. */

import { cardOf, SUITS } from "../cards/cards.js";

/**
 * @typedef {object} Position As the API writes it. Never changed in place.
 * @property {string[][]} columns Each lists its buried card first.
 * @property {(string | null)[]} cells
 * @property {Record<string, number>} foundations
 */

/** Cards carried from one pile to another. @typedef {{from: string, to: string, count: number}} Transfer */

export const COLUMNS = "12345678";
export const CELLS = "abcd";

/** @param {string} pile */
export const isColumn = (pile) => COLUMNS.includes(pile);
/** @param {string} pile */
export const isCell = (pile) => CELLS.includes(pile);
/** @param {string} pile */
export const isFoundation = (pile) => SUITS.includes(pile);

/** The columns, then the free cells. @param {Position} position */
export const openPiles = (position) => [...COLUMNS, ...CELLS.slice(0, position.cells.length)];

/** From the buried card to the open one. @param {Position} position @param {string} pile */
export function cardsIn(position, pile) {
  if (isColumn(pile)) return position.columns[COLUMNS.indexOf(pile)];
  if (isFoundation(pile)) {
    return Array.from({ length: position.foundations[pile] }, (_, i) => cardOf(i + 1, pile));
  }
  const card = position.cells[CELLS.indexOf(pile)];
  return card ? [card] : [];
}

/** A card and all that lie on it. @typedef {{pile: string, count: number}} Hand */

/** @param {Position} position @param {string} card @returns {Hand | null} Null once it is home. */
export function handFrom(position, card) {
  for (const pile of openPiles(position)) {
    const cards = cardsIn(position, pile);
    if (cards.includes(card)) return { pile, count: cards.length - cards.indexOf(card) };
  }
  return null;
}

/** @param {Position} position @param {Hand} hand */
export const cardsOf = (position, { pile, count }) => cardsIn(position, pile).slice(-count);

/** @param {Pick<Position, "foundations">} position */
export const cardsHome = ({ foundations: { C, D, H, S } }) => C + D + H + S;

/** @param {number} cells @returns {Position} */
export const emptyPosition = (cells = 4) => ({
  columns: [...COLUMNS].map(() => []),
  cells: Array(cells).fill(null),
  foundations: { C: 0, D: 0, H: 0, S: 0 },
});
