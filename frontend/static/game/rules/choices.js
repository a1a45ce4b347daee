/** Questions that the table asks of the rules: where could this go, and where is best? */

import { cardsIn, cardsOf, isCell, isColumn, openPiles } from "../../board/piles.js";
import { cardOf, rankOf, SUITS } from "../../cards/cards.js";
import { isWon } from "./play.js";
import { carry, goesHomeByItself, HOME, isLegal, nextAutoPlay, runLength } from "./rules.js";

/** @import { Hand, Position } from "../../board/piles.js" */

/** Every pile that would take exactly these cards. @param {Position} position @param {Hand} hand */
export const destinations = (position, { pile, count }) =>
  [...openPiles(position), HOME].filter((to) => isLegal(position, { from: pile, to, count }));

/**
 * Where a tap should send these cards, best first. Empty columns are all alike, and so are
 * cells: one of each is offered, and none to cards that would gain nothing by it.
 * @param {Position} position @param {Hand} hand
 */
export function bestPlaces(position, hand) {
  const [card] = cardsOf(position, hand);
  const all = destinations(position, hand);
  const home = all.filter((to) => to === HOME);
  if (home.length && goesHomeByItself(position, card)) return home;

  /** @param {string} column */
  const lowestRank = (column) => Math.min(...cardsIn(position, column).map(rankOf));
  const columns = all.filter(isColumn);
  // Best is the column whose buried cards will be wanted last.
  const onCards = columns.filter((to) => cardsIn(position, to).length);
  onCards.sort((a, b) => lowestRank(b) - lowestRank(a));
  const alone = isColumn(hand.pile) && cardsIn(position, hand.pile).length === hand.count;
  const empty = alone ? [] : columns.filter((to) => !onCards.includes(to)).slice(0, 1);
  const cell = isCell(hand.pile) ? [] : all.filter(isCell).slice(0, 1);
  return [...onCards, ...home, ...(card[0] === "K" ? [...empty, ...cell] : [...cell, ...empty])];
}

/** Home if the card fits there, or else a free cell. @param {Position} position @param {Hand} hand */
export function homeOrCell(position, hand) {
  const all = destinations(position, hand);
  return all.includes(HOME) ? HOME : all.find((to) => isCell(to) && !isCell(hand.pile));
}

/** @param {Position} position */
export const canMove = (position) =>
  openPiles(position).some((from) =>
    [...openPiles(position), HOME].some((to) => isLegal(position, { from, to })),
  );

/** @param {Position} position @param {string} pile @returns {Hand} */
export const wholeRun = (position, pile) => ({ pile, count: runLength(cardsIn(position, pile)) });

/** @param {Position} position */
export const neededAtHome = ({ foundations }) =>
  [...SUITS]
    .filter((suit) => foundations[suit] < 13)
    .map((suit) => cardOf(foundations[suit] + 1, suit));

/** The moves that win, if auto-play alone would do it. @param {Position} position */
export function finishingMoves(position) {
  const moves = [];
  let now = position;
  for (let next = nextAutoPlay(now); next; next = nextAutoPlay(now)) {
    moves.push(next.from + HOME);
    now = carry(now, next);
  }
  return isWon(now) ? moves : [];
}
