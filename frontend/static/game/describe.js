/** Moves in words, for screen readers and hints. */

import { cardsIn, handFrom, isCell, isColumn, isFoundation } from "../board/piles.js";
import { pileName } from "../board/slots.js";
import { nameOf } from "../cards/cards.js";
import { _, list, ngettext, pgettext } from "../site/i18n.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Step } from "./rules/play.js" */

/** A move's name: "9 of clubs and 2 more onto the 10 of hearts in column 4". @param {Step} step */
export function describeMove({ cards, transfer: { to }, before }) {
  const under = cardsIn(before, to).at(-1);
  const more = cards.length - 1;
  const values = { card: nameOf(cards[0]), under: under && nameOf(under), letter: to, number: to };
  if (isFoundation(to)) return pgettext("a move", "%(card)s home", values);
  if (isCell(to)) return pgettext("a move", "%(card)s to free cell %(letter)s", values);
  if (!more) {
    return under
      ? pgettext("a move", "%(card)s onto the %(under)s in column %(number)s", values)
      : pgettext("a move", "%(card)s to column %(number)s", values);
  }
  return under
    ? ngettext(
        "%(card)s and %(count)s more onto the %(under)s in column %(number)s",
        "%(card)s and %(count)s more onto the %(under)s in column %(number)s",
        more,
        values,
      )
    : ngettext(
        "%(card)s and %(count)s more to column %(number)s",
        "%(card)s and %(count)s more to column %(number)s",
        more,
        values,
      );
}

/** The move, what went home after it, and what it uncovered. @param {Step} step */
export function describeStep(step) {
  const {
    sentHome,
    after,
    transfer: { from },
  } = step;
  const said = [pgettext("a move, as a sentence", "%(move)s.", { move: describeMove(step) })];
  if (sentHome.length) said.push(wentHome(sentHome));
  if (isColumn(from)) {
    const open = cardsIn(after, from).at(-1);
    said.push(
      open
        ? _("Column %(number)s shows the %(card)s.", { number: from, card: nameOf(open) })
        : _("Column %(number)s is empty.", { number: from }),
    );
  }
  return said.join(" ");
}

/** @param {string[]} cards */
function wentHome(cards) {
  const { length } = cards;
  if (length > 5)
    return ngettext("%(count)s card went home.", "%(count)s cards went home.", length);
  return ngettext("%(cards)s went home.", "%(cards)s went home.", length, {
    cards: list(cards.map(nameOf)),
  });
}

/** @param {Position} position @param {string[]} cards */
export function whereAre(position, cards) {
  const places = cards.map((card) => {
    const hand = handFrom(position, card);
    const values = { card: nameOf(card), pile: hand && pileName(hand.pile) };
    if (!hand) return _("%(card)s: home.", values);
    if (hand.count === 1) return _("%(card)s: %(pile)s.", values);
    return ngettext(
      "%(card)s: %(pile)s, under %(count)s card.",
      "%(card)s: %(pile)s, under %(count)s cards.",
      hand.count - 1,
      values,
    );
  });
  return places.join(" ");
}
