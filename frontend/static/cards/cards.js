/** A card is its two-letter code, such as "TD". */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** @type {Record<string, string>} */
const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
export const SUIT_WORDS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** 1 for an ace up to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {number} rank @param {string} suit */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** As a player says it: "queen of hearts". @param {string} card */
export const nameOf = (card) => `${RANK_WORDS[card[0]] ?? card[0]} of ${SUIT_WORDS[card[1]]}`;
