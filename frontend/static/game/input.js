/** What taps, drags and picked piles mean: the cards in hand, and the commands that follow. */

import { cardsIn, cardsOf, handFrom, isColumn, isFoundation } from "../board/piles.js";
import { nameOf } from "../cards/cards.js";
import { _, list, pgettext } from "../site/i18n.js";
import { choose, preferences } from "../site/preferences.js";
import { bestPlaces, destinations, homeOrCell, wholeRun } from "./rules/choices.js";
import { spell } from "./rules/play.js";
import { HOME, isLegal, notARun, withLongestRun } from "./rules/rules.js";

/** @import { Hand, Position } from "../board/piles.js" */
/** @import { Spot } from "../board/pointer.js" */
/** @import { Table } from "./table.js" */

export class Input {
  #table;
  /** Picked up and waiting for a place. Unless `exact`, as many go as fit. @type {(Hand & {exact: boolean}) | null} */
  held = null;
  /** The card that the last tap moved, and the piles that taps have tried. @type {{card: string, tried: string[]} | null} */
  #tapped = null;
  /** The card that a second click would send home or to a cell. */
  #clicked = "";

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
  }

  get #position() {
    return this.#table.board.position;
  }

  /** Puts down what is held and forgets the last tap: the position has changed. */
  reset() {
    this.#tapped = null;
    this.#hold(null);
  }

  /** @param {Hand} hand */
  lift(hand) {
    if (!this.#table.playable || !this.#isRun(hand)) return null;
    this.#hold(null);
    return this.#targets({ ...hand, exact: true });
  }

  /** @param {Hand} hand @param {string | null} pile */
  drop(hand, pile) {
    if (pile) this.#move(hand, isFoundation(pile) ? HOME : pile);
  }

  /** @param {Spot} spot @param {number} repeats */
  tap({ pile, hand }, repeats) {
    if (!this.#table.playable) return;
    // After a first click has moved a card, the second lands on the one beneath, and is not meant for it.
    if (repeats && this.#clicked)
      return repeats === 1 ? this.#doubleClick(this.#clicked) : undefined;
    this.#clicked = "";
    if (this.held && pile !== this.held.pile) return pile ? this.pick(pile) : this.#hold(null);
    if (pile && isFoundation(pile)) return this.#toggleNeeded();
    if (!hand) return this.#hold(null);

    const [card] = cardsOf(this.#position, hand);
    this.#clicked = card;
    if (preferences.tap === "move") {
      if (this.#isRun(hand)) this.#moveToNextPlace(card);
      return;
    }
    const run = wholeRun(this.#position, hand.pile);
    const picked = hand.count <= run.count ? { ...hand, exact: true } : { ...run, exact: false };
    this.#hold(picked.count === this.held?.count ? null : picked);
  }

  /** @param {Spot} spot */
  otherTap({ hand }) {
    if (hand && this.#table.playable) this.#sendAway({ pile: hand.pile, count: 1 });
  }

  /** The first call picks up from a pile, and the second puts down. @param {string} pile */
  pick(pile) {
    const { held } = this;
    if (!this.#table.playable) return;
    const to = isFoundation(pile) ? HOME : pile;
    this.#hold(null);
    if (held && held.pile === pile) return this.#table.announce(_("Put back."));
    if (held) {
      const exact = { from: held.pile, to, count: held.count };
      const loose = { from: held.pile, to };
      const intoEmpty = isColumn(to) && !cardsIn(this.#position, to).length;
      if (held.exact && (intoEmpty || isLegal(this.#position, exact))) this.#move(held, to);
      else this.#table.command(spell(withLongestRun(this.#position, loose)));
    } else if (to === HOME) {
      this.#table.refuse(_("A card that is home stays home."));
    } else {
      this.#hold({ ...wholeRun(this.#position, pile), exact: false });
    }
  }

  /** Chooses how many cards of the held run go into an empty column. @param {number} count */
  holdExactly(count) {
    if (!this.held?.count) return;
    const run = wholeRun(this.#position, this.held.pile);
    this.#hold({ pile: run.pile, count: Math.max(1, Math.min(count, run.count)), exact: true });
  }

  #toggleNeeded() {
    choose({ highlight_needed: !preferences.highlight_needed });
    this.#table.notify(
      preferences.highlight_needed ? _("The next cards needed at home are lit.") : "",
    );
  }

  /** @param {Input["held"]} held */
  #hold(held) {
    if (!held && !this.held) return;
    this.held = held;
    const cards = held?.count ? cardsOf(this.#position, held) : [];
    this.#table.board.mark("is-held", held && !cards.length ? [held.pile] : cards);
    this.#table.board.mark("is-target", held && cards.length ? this.#targets(held) : []);
    if (cards.length)
      this.#table.announce(() => _("Holding %(cards)s.", { cards: list(cards.map(nameOf)) }));
    else if (held) this.#table.announce(pgettext("a pile", "Empty."));
  }

  /** The piles to light. @param {Hand & {exact: boolean}} held */
  #targets({ pile, count, exact }) {
    const counts = exact ? [count] : Array.from({ length: count }, (_, i) => i + 1);
    const places = counts.flatMap((count) => destinations(this.#position, { pile, count }));
    const [open] = cardsOf(this.#position, { pile, count: 1 });
    return places.map((to) => (to === HOME ? open[1] : to));
  }

  /** Says why not, if it is not. @param {Hand} hand */
  #isRun(hand) {
    if (hand.count <= wholeRun(this.#position, hand.pile).count) return true;
    this.#table.refuse(notARun(hand.count).message, cardsOf(this.#position, hand));
    return false;
  }

  /** @param {Hand} hand @param {string} to @param {string[]} [first] Commands to play before it. */
  #move({ pile, count }, to, first = []) {
    return this.#table.command(...first, spell({ from: pile, to, count }));
  }

  /** A second thought replaces the first, where undo is allowed, so that it costs no move. @param {string} card */
  #rethink(card) {
    const { play, game } = this.#table;
    const before = this.#tapped?.card === card && game?.allow_undo && play?.done?.top.before;
    return before ? { position: before, first: ["undo"] } : { position: this.#position, first: [] };
  }

  /** @param {string} card */
  #moveToNextPlace(card) {
    const now = handFrom(this.#position, card);
    if (!now) return;
    let tried = this.#tapped?.card === card ? this.#tapped.tried : [now.pile];
    let { position, first } = this.#rethink(card);
    let hand = handFrom(position, card) ?? now;
    let to = bestPlaces(position, hand).find((place) => !tried.includes(place));
    if (!to) {
      [position, first, hand, tried] = [this.#position, [], now, [now.pile]];
      [to] = bestPlaces(position, hand);
    }
    if (!to) return this.#refuseTap(position, hand);
    if (this.#move(hand, to, first)) this.#tapped = { card, tried: [...tried, to] };
  }

  /** If only the run's length stands in the way, the rules say so best. @param {Position} position @param {Hand} hand */
  #refuseTap(position, hand) {
    const roomy = { ...position, cells: Array(13).fill(null) };
    const wanted = hand.count > 1 && bestPlaces(roomy, hand).find(isColumn);
    const cards = cardsOf(position, hand);
    if (wanted) this.#move(hand, wanted);
    else
      this.#table.refuse(_("The %(card)s has nowhere to go.", { card: nameOf(cards[0]) }), cards);
  }

  /** @param {string} card */
  #doubleClick(card) {
    const now = handFrom(this.#position, card);
    const { position, first } = this.#rethink(card);
    const hand = handFrom(position, card);
    if (!now || hand?.count !== 1) return;
    const to = homeOrCell(position, hand);
    if (to && to !== now.pile) this.#move(hand, to, first);
    else if (!this.#tapped) this.#sendAway(hand);
  }

  /** @param {Hand} hand */
  #sendAway(hand) {
    const to = homeOrCell(this.#position, hand);
    const cards = cardsOf(this.#position, hand);
    this.#hold(null);
    if (to) return void this.#move(hand, to);
    const card = nameOf(cards[0]);
    const reason = isColumn(hand.pile)
      ? _("The %(card)s cannot go home yet, and no cell is free.", { card })
      : _("The %(card)s cannot go home yet.", { card });
    this.#table.refuse(reason, cards);
  }
}
