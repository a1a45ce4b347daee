/** A card is its two-letter code, such as "TD". */

import { pgettext } from "../site/i18n.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const DECK = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));

/** Each rank has its own pattern, as a language may order or inflect them differently. */
const NAMES = [
  pgettext("a card", "ace of %(suit)s"),
  pgettext("a card", "2 of %(suit)s"),
  pgettext("a card", "3 of %(suit)s"),
  pgettext("a card", "4 of %(suit)s"),
  pgettext("a card", "5 of %(suit)s"),
  pgettext("a card", "6 of %(suit)s"),
  pgettext("a card", "7 of %(suit)s"),
  pgettext("a card", "8 of %(suit)s"),
  pgettext("a card", "9 of %(suit)s"),
  pgettext("a card", "10 of %(suit)s"),
  pgettext("a card", "jack of %(suit)s"),
  pgettext("a card", "queen of %(suit)s"),
  pgettext("a card", "king of %(suit)s"),
];
/** @type {Record<string, string>} */
export const SUIT_WORDS = {
  C: pgettext("a suit", "clubs"),
  D: pgettext("a suit", "diamonds"),
  H: pgettext("a suit", "hearts"),
  S: pgettext("a suit", "spades"),
};

/** 1 for an ace up to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {number} rank @param {string} suit */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** As a player says it: "queen of hearts". @param {string} card */
export const nameOf = (card) => NAMES[rankOf(card) - 1].replace("%(suit)s", SUIT_WORDS[card[1]]);
