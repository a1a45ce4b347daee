/** Turns mouse, touch and pen into taps and drops. What they mean is the handler's business. */

import { overlaps, pileAt } from "./layout.js";
import { cardsOf, handFrom } from "./piles.js";

/** @import { Board } from "./board.js" */
/** @import { Point } from "./layout.js" */
/** @import { Hand } from "./piles.js" */
/** @typedef {{pile: string | null, hand: Hand | null}} Spot `hand` is set on a card in play. */
/**
 * @typedef {object} Handler
 * @property {(hand: Hand) => string[] | null} lift The piles that would take it; null forbids.
 * @property {(hand: Hand, pile: string | null) => void} drop
 * @property {(spot: Spot, repeats: number) => void} tap `repeats` is 1 for a double click.
 * @property {(spot: Spot) => void} otherTap The right button.
 */

const DRAG_FROM_PX = 6;
const REPEAT_WITHIN_MS = 320;
const REPEAT_WITHIN_PX = 10;
/** A hurried click slides a little: this far, in card widths, for this long, it is still a tap. */
const SLIDE = { widths: 0.3, ms: 180 };
const LEAST_OVERLAP = 0.12;

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Pointer {
  #board;
  #handler;
  /** @type {{id: number, start: Point, time: number, spot: Spot, corner: Point} | null} */
  #press = null;
  /** @type {{hand: Hand, cards: string[], targets: string[]} | null} */
  #drag = null;
  #lastTap = { x: 0, y: 0, time: -Infinity, repeats: 0 };

  /** @param {Board} board @param {Handler} handler */
  constructor(board, handler) {
    this.#board = board;
    this.#handler = handler;
    const { element } = board;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("lostpointercapture", (event) => {
      if (event.pointerId === this.#press?.id) this.cancel();
    });
    element.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Lets go of whatever is pressed or dragged. */
  cancel() {
    const drag = this.#drag;
    this.#press = this.#drag = null;
    if (!drag) return;
    for (const mark of ["is-dragged", "is-target", "is-over"]) this.#board.mark(mark, []);
    this.#board.release(drag.cards);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A screen reader's made-up press has no type; its click reaches the pile's button.
    if (!event.isPrimary || !event.pointerType) return;
    this.cancel();
    const { element, layout, position } = this.#board;
    const corner = element.getBoundingClientRect();
    const start = { x: event.clientX - corner.x, y: event.clientY - corner.y };
    const card = event.target instanceof HTMLElement ? event.target.dataset.card : undefined;
    const hand = card ? handFrom(position, card) : null;
    const spot = { pile: hand?.pile ?? pileAt(layout, start), hand };
    if (event.button === 2 || event.ctrlKey) return this.#handler.otherTap(spot);
    if (event.button !== 0) return;
    this.#press = { id: event.pointerId, start, time: event.timeStamp, spot, corner };
    element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#pointOf(event);
    if (!this.#press || !point) return;
    const { start, spot } = this.#press;
    if (!this.#drag && spot.hand && distance(start, point) > DRAG_FROM_PX) this.#lift(spot.hand);
    if (!this.#drag) return;
    this.#board.hold(this.#drag.cards, { x: point.x - start.x, y: point.y - start.y });
    const pile = this.#landing(point);
    this.#board.mark("is-over", pile && this.#drag.targets.includes(pile) ? [pile] : []);
  }

  /** @param {Hand} hand */
  #lift(hand) {
    const targets = this.#handler.lift(hand);
    if (!targets) return this.cancel();
    this.#drag = { hand, targets, cards: cardsOf(this.#board.position, hand) };
    this.#board.lift(this.#drag.cards);
    this.#board.mark("is-dragged", this.#drag.cards);
    this.#board.mark("is-target", targets);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#move(event);
    const [press, drag, point] = [this.#press, this.#drag, this.#pointOf(event)];
    if (!press || !point) return;
    const slid =
      distance(press.start, point) < this.#board.layout.cardWidth * SLIDE.widths &&
      event.timeStamp - press.time < SLIDE.ms;
    const pile = this.#landing(point);
    this.cancel();
    if (drag && !slid) {
      this.#lastTap.time = -Infinity;
      return this.#handler.drop(drag.hand, pile);
    }
    const last = this.#lastTap;
    const repeated =
      press.time - last.time < REPEAT_WITHIN_MS && distance(last, press.start) < REPEAT_WITHIN_PX;
    const repeats = repeated ? last.repeats + 1 : 0;
    this.#lastTap = { ...press.start, time: event.timeStamp, repeats };
    this.#handler.tap(press.spot, repeats);
  }

  /** A legal pile that the card touches beats an illegal one that it covers. @param {Point} point */
  #landing(point) {
    const { layout, cards } = this.#board;
    const corner = this.#drag && cards.get(this.#drag.cards[0])?.at;
    if (!this.#drag || !corner) return null;
    const { hand, targets } = this.#drag;
    const touched = overlaps(layout, corner).filter(({ share }) => share >= LEAST_OVERLAP);
    const piles = [pileAt(layout, point) ?? [], touched.map(({ pile }) => pile)].flat();
    if (piles[0] === hand.pile && touched[0]?.pile === hand.pile) return null;
    return (
      piles.find((pile) => targets.includes(pile)) ??
      piles.find((pile) => pile !== hand.pile) ??
      null
    );
  }

  /** @param {PointerEvent} event */
  #pointOf({ pointerId, clientX, clientY }) {
    if (pointerId !== this.#press?.id) return null;
    return { x: clientX - this.#press.corner.x, y: clientY - this.#press.corner.y };
  }
}
