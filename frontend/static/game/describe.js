/** Moves in words, for screen readers and hints. */

import { cardsIn, handFrom, isColumn, isFoundation } from "../board/piles.js";
import { pileName } from "../board/slots.js";
import { nameOf } from "../cards/cards.js";
import { plural } from "../site/format.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Step } from "./rules/play.js" */

/** "9 of clubs and 2 more onto the 10 of hearts in column 4" @param {Step} step */
export function describeMove({ cards, transfer: { to }, before }) {
  const what = nameOf(cards[0]) + (cards.length > 1 ? ` and ${cards.length - 1} more` : "");
  if (isFoundation(to)) return `${what} home`;
  const under = isColumn(to) && cardsIn(before, to).at(-1);
  return under
    ? `${what} onto the ${nameOf(under)} in ${pileName(to)}`
    : `${what} to ${pileName(to)}`;
}

/** The move, what went home after it, and what it uncovered. @param {Step} step */
export function describeStep(step) {
  const { sentHome, after, transfer } = step;
  const went =
    sentHome.length > 5 ? plural(sentHome.length, "card") : sentHome.map(nameOf).join(", ");
  const open = cardsIn(after, transfer.from).at(-1);
  const left = `Column ${transfer.from} ${open ? `shows the ${nameOf(open)}` : "is empty"}`;
  const parts = [describeMove(step), went && `${went} went home`, isColumn(transfer.from) && left];
  return `${parts.filter(Boolean).join(". ")}.`;
}

/** @param {Position} position @param {string[]} cards */
export function whereAre(position, cards) {
  const places = cards.map((card) => {
    const hand = handFrom(position, card);
    const under = hand && hand.count > 1 ? `, under ${hand.count - 1}` : "";
    return `${nameOf(card)}: ${hand ? pileName(hand.pile) : "home"}${under}.`;
  });
  return places.join(" ");
}
