/** The browser's copy of games/engine/rules.py. tests/table/test_rules.py holds the two together. */

import { CELLS, COLUMNS, cardsIn, isCell, isColumn, openPiles } from "../../board/piles.js";
import { cardOf, isRed, nameOf, rankOf } from "../../cards/cards.js";
import { _, ngettext } from "../../site/i18n.js";

/** @import { Position, Transfer } from "../../board/piles.js" */
/** `to` is "h" for home; no `count` means what fits. @typedef {{from: string, to: string, count?: number}} Move */

export const HOME = "h";

/** Why a command cannot be played. It is returned, never thrown: most tried moves are refused. */
export class Refusal {
  #message;

  /** @param {string} code @param {string | (() => string)} message A function waits to be read. */
  constructor(code, message) {
    this.code = code;
    this.#message = message;
  }

  get message() {
    return typeof this.#message === "string" ? this.#message : this.#message();
  }
}

/** @param {string} card @param {string} other */
const buildsOn = (card, other) =>
  rankOf(card) + 1 === rankOf(other) && isRed(card) !== isRed(other);

/** How many cards at the open end build down in alternating colours. @param {string[]} cards */
export function runLength(cards) {
  let start = Math.max(0, cards.length - 1);
  while (start > 0 && buildsOn(cards[start], cards[start - 1])) start--;
  return cards.length - start;
}

/** @param {Position} position */
export function runLimit({ columns, cells }, intoEmptyColumn = false) {
  const spareColumns = columns.filter((column) => !column.length).length - Number(intoEmptyColumn);
  return (cells.filter((card) => !card).length + 1) << spareColumns;
}

/** @param {Position} position @param {string} card */
const fitsHome = (position, card) => position.foundations[card[1]] === rankOf(card) - 1;

/** The Windows auto-play rule. @param {Position} position @param {string} card */
export function goesHomeByItself(position, card) {
  const { C, D, H, S } = position.foundations;
  const otherColour = isRed(card) ? Math.min(C, S) : Math.min(D, H);
  return fitsHome(position, card) && (rankOf(card) <= 2 || otherColour >= rankOf(card) - 1);
}

/** @param {Position} position @returns {Transfer | undefined} */
export function nextAutoPlay(position) {
  for (const from of openPiles(position)) {
    const card = cardsIn(position, from).at(-1);
    if (card && goesHomeByItself(position, card)) return { from, to: card[1], count: 1 };
  }
}

/** @param {Position} position @param {Transfer} transfer @returns {Position} */
export function carry(position, { from, to, count }) {
  const carried = cardsIn(position, from).slice(-count);
  const [columns, cells] = [[...position.columns], [...position.cells]];
  const foundations = { ...position.foundations };
  if (isColumn(from)) columns[COLUMNS.indexOf(from)] = cardsIn(position, from).slice(0, -count);
  else cells[CELLS.indexOf(from)] = null;
  if (isColumn(to)) columns[COLUMNS.indexOf(to)] = [...cardsIn(position, to), ...carried];
  else if (isCell(to)) cells[CELLS.indexOf(to)] = carried[0];
  else foundations[to]++;
  return { columns, cells, foundations };
}

/** @param {Position} position @param {Move} move @returns {Transfer | Refusal} */
export function resolve(position, move) {
  const { from, to } = move;
  if (from === HOME)
    return new Refusal("foundation_is_final", () => _("A card that is home stays home."));
  const missing = [from, to].find((pile) => CELLS.indexOf(pile) >= position.cells.length);
  if (missing)
    return new Refusal("no_such_cell", () =>
      _("This game has no free cell %(letter)s.", { letter: missing }),
    );
  if (from === to) return new Refusal("same_pile", () => _("That card is already there."));
  const card = cardsIn(position, from).at(-1);
  if (!card) {
    return new Refusal("empty_source", () =>
      isColumn(from)
        ? _("Column %(number)s is empty.", { number: from })
        : _("Free cell %(letter)s is empty.", { letter: from }),
    );
  }
  if (isColumn(to)) return toColumn(position, move);
  if ((move.count ?? 1) > 1)
    return new Refusal("one_card_only", () => _("Only one card at a time can go there."));
  if (to === HOME) {
    if (fitsHome(position, card)) return { from, to: card[1], count: 1 };
    const needed = cardOf(position.foundations[card[1]] + 1, card[1]);
    const message = () =>
      _("The %(card)s cannot go home before the %(needed)s.", {
        card: nameOf(card),
        needed: nameOf(needed),
      });
    return new Refusal("foundation_order", message);
  }
  if (cardsIn(position, to).length)
    return new Refusal("cell_occupied", () => _("Free cell %(letter)s is taken.", { letter: to }));
  return { from, to, count: 1 };
}

/** @param {number} count */
export const notARun = (count) =>
  new Refusal("not_a_run", () =>
    ngettext(
      "That %(count)s card is not a run: a run goes down in alternating colours.",
      "Those %(count)s cards are not a run: a run goes down in alternating colours.",
      count,
    ),
  );

/** @param {Position} position @param {Move} move */
function toColumn(position, move) {
  const cards = cardsIn(position, move.from);
  const run = runLength(cards);
  const target = cardsIn(position, move.to).at(-1);
  let count = move.count ?? 1;
  if (count > run) return notARun(count);
  if (target) {
    const fitting = rankOf(target) - rankOf(cards[cards.length - 1]);
    if (!move.count && fitting >= 1 && fitting <= run) count = fitting;
    const card = cards[cards.length - count];
    if (!buildsOn(card, target)) {
      const message = () =>
        _("The %(card)s does not go on the %(under)s: columns build down in alternating colours.", {
          card: nameOf(card),
          under: nameOf(target),
        });
      return new Refusal("does_not_fit", message);
    }
  }
  const limit = runLimit(position, !target);
  if (count > limit) {
    return new Refusal("run_too_long", () =>
      ngettext(
        "That run has %(count)s card; there is room to move %(limit)s.",
        "That run has %(count)s cards; there is room to move %(limit)s.",
        count,
        { limit },
      ),
    );
  }
  return { from: move.from, to: move.to, count };
}

/** @param {Position} position @param {Move} move */
export const isLegal = (position, move) => !(resolve(position, move) instanceof Refusal);

/**
 * Reads a move as published solutions mean it: into an empty column goes all that can.
 * @param {Position} position @param {Move} move @returns {Move}
 */
export function withLongestRun(position, move) {
  const { from, to } = move;
  if (move.count || !isColumn(from) || !isColumn(to) || cardsIn(position, to).length) return move;
  const count = Math.min(runLength(cardsIn(position, from)), runLimit(position, true));
  return count > 1 ? { from, to, count } : move;
}
