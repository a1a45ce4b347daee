/** The browser's copy of games/engine/deals.py. */

import { DECK } from "../../cards/cards.js";

const POOLS = { classic: 32_000, all: 2 ** 33 - 1 };
const IMPOSSIBLE = [11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948];

/** @param {number} number @returns {string[][]} */
export function columnsOf(number) {
  const deck = [...DECK];
  /** @type {string[][]} */
  const columns = Array.from({ length: 8 }, () => []);
  let state = number % 2 ** 32;
  for (let dealt = 0; deck.length; dealt++) {
    state = (state * 214013 + 2531011) % 2 ** 32;
    const high = state >>> 16;
    const draw = number < 2 ** 31 ? high & 0x7fff : number < 2 ** 32 ? high | 0x8000 : high + 1;
    const chosen = draw % deck.length;
    columns[dealt % 8].push(deck[chosen]);
    deck[chosen] = deck[deck.length - 1];
    deck.pop();
  }
  return columns;
}

/** @param {unknown} pool @returns {number} */
export function randomDeal(pool) {
  const number = 1 + Math.floor(Math.random() * POOLS[pool === "all" ? "all" : "classic"]);
  return IMPOSSIBLE.includes(number) ? randomDeal(pool) : number;
}
