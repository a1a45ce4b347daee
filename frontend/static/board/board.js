/** Shows a position and animates to the next. It knows no rules: what to light arrives as data. */

import { afterPaint } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { CardView } from "./card.js";
import { layOut, placeCards } from "./layout.js";
import { cardsIn, emptyPosition, isFoundation } from "./piles.js";
import { Slot } from "./slots.js";

/** @import { Layout, Place, Point } from "./layout.js" */
/** @import { Position } from "./piles.js" */
/** @typedef {{leftHanded: boolean, colourBlind: boolean, largePrint: boolean, moveMs: number}} Look */

let boards = 0;

export class Board {
  element = document.createElement("div");
  position = emptyPosition();
  /** @type {Map<string, CardView>} */
  cards = new Map();
  /** @type {Map<string, Slot>} */
  slots = new Map();
  /** @type {Look} */
  look = { leftHanded: false, colourBlind: false, largePrint: false, moveMs: 0 };
  /** @type {Layout} */
  layout;
  /** Called when the cards have been laid out afresh. */
  onLayout = () => {};
  /** @type {Map<string, Place>} */
  #places = new Map();
  /** The places that the faces were last drawn for. */
  #dressed = this.#places;
  /** A card that moves rises above all others and stays there, so landing repaints nothing. */
  #topLevel = 0;
  #idPrefix = `board${++boards}-`;
  #interactive;
  /** @type {Map<string, HTMLElement[]>} */
  #marks = new Map();
  #resizes = new ResizeObserver(() => {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth !== this.layout.width || clientHeight !== this.layout.height) this.#layOut();
  });

  /** @param {Element} container The board fills it. @param {{interactive?: boolean}} [options] */
  constructor(container, { interactive = false } = {}) {
    this.#interactive = interactive;
    Object.assign(this.element, { className: "board", role: "group", ariaLabel: _("Cards") });
    container.prepend(this.element);
    this.layout = this.#layOut();
    this.#resizes.observe(this.element);
  }

  /** @param {Look} look */
  setLook(look) {
    if (JSON.stringify(look) === JSON.stringify(this.look)) return;
    this.look = look;
    this.#layOut();
  }

  /**
   * @param {Position} position
   * @param {{animate?: boolean, sequence?: string[]}} [options] Cards in `sequence` leave in turn.
   * @returns {number} Milliseconds until the last card lands.
   */
  show(position, { animate = true, sequence = [] } = {}) {
    const cells = this.position.cells.length;
    this.position = position;
    if (cells !== position.cells.length) this.#layOut();
    const duration = animate ? this.look.moveMs : 0;
    const stagger = duration * Math.min(0.45, 7 / sequence.length);
    this.#arrange(duration, (card) => (sequence.indexOf(card) + 1) * stagger);
    return duration + sequence.length * stagger;
  }

  /** Shows a position by dealing it from the foot of the board. @param {Position} position */
  deal(position) {
    this.show(position, { animate: false });
    const { width, height, cardWidth } = this.layout;
    const { moveMs } = this.look;
    const order = [...this.#places].sort(([, a], [, b]) => a.depth - b.depth);
    order.forEach(([card, place], i) => {
      const view = this.#view(card);
      view.raiseTo(++this.#topLevel);
      view.moveTo({ x: (width - cardWidth) / 2, y: height + 8 });
      view.moveTo(place, moveMs * 1.5, (i * moveMs) / 24);
    });
  }

  /** Brings cards above all others. @param {string[]} cards */
  lift(cards) {
    for (const card of cards) this.#view(card).raiseTo(++this.#topLevel);
  }

  /** Carries cards away from their places. @param {string[]} cards @param {Point} offset */
  hold(cards, offset) {
    for (const card of cards) {
      const place = this.#places.get(card);
      if (place) this.#view(card).moveTo({ x: place.x + offset.x, y: place.y + offset.y });
    }
  }

  /** Lets held cards fly back. @param {string[]} cards */
  release(cards) {
    for (const card of cards) {
      const place = this.#places.get(card);
      if (place) this.#view(card).moveTo(place, this.look.moveMs);
    }
  }

  /**
   * Gives a class to these and takes it from all others. A pile stands for its open card.
   * @param {string} name @param {string[]} cardsOrPiles
   */
  mark(name, cardsOrPiles) {
    const marked = cardsOrPiles.flatMap((key) => {
      const card = key.length === 2 ? key : cardsIn(this.position, key).at(-1);
      return (card ? this.cards.get(card) : this.slots.get(key))?.element ?? [];
    });
    for (const element of this.#marks.get(name) ?? []) {
      if (!marked.some((kept) => kept === element)) element.classList.remove(name);
    }
    for (const element of marked) element.classList.toggle(name, true);
    this.#marks.set(name, marked);
  }

  /** @param {string[]} cards */
  shake(cards) {
    if (!this.look.moveMs) return;
    const translate = [0, -4, 4, -2, 0].map((x) => `${x}%`);
    for (const card of cards) this.cards.get(card)?.picture.animate({ translate }, 220);
  }

  destroy() {
    this.#resizes.disconnect();
    this.element.remove();
  }

  #layOut() {
    const { clientWidth, clientHeight, style, classList } = this.element;
    const options = { ...this.look, cells: this.position.cells.length };
    const layout = layOut(clientWidth, clientHeight, options);
    this.layout = layout;
    classList.toggle("is-compact", layout.compact);
    style.fontSize = `${layout.cardWidth}px`;
    if ([...layout.piles.keys()].join() !== [...this.slots.keys()].join()) this.#makeSlots();
    for (const [pile, point] of layout.piles) this.slots.get(pile)?.place(layout, point);
    this.#places.clear();
    this.#dressed.clear();
    this.#arrange(0, () => 0);
    this.onLayout();
    return layout;
  }

  #makeSlots() {
    for (const slot of this.slots.values()) slot.group.remove();
    const piles = [...this.layout.piles.keys()];
    this.slots = new Map(piles.map((pile) => [pile, new Slot(pile, this.#interactive)]));
    this.element.prepend(...[...this.slots.values()].map((slot) => slot.group));
  }

  /**
   * Touches only the cards whose places have changed.
   * @param {number} duration @param {(card: string) => number} delayOf
   */
  #arrange(duration, delayOf) {
    const before = this.#places;
    this.#places = placeCards(this.layout, this.position);
    for (const [card, view] of this.cards) {
      if (!this.#places.has(card) && this.cards.delete(card)) view.element.remove();
    }
    let levelBelow = 0;
    for (const [card, place] of this.#places) {
      const { pile, depth, y } = place;
      const [was, view] = [before.get(card), this.#view(card)];
      const arrives = was?.pile !== pile;
      if (!was) view.resize(this.layout);
      if (arrives) view.element.classList.toggle("is-home", isFoundation(pile));
      if (arrives || was.y !== y) view.moveTo(place, was ? duration : 0, delayOf(card));
      if (arrives || (depth && view.level < levelBelow))
        view.raiseTo(++this.#topLevel, delayOf(card));
      levelBelow = view.level;
    }
    if (duration && before.size === this.#places.size) afterPaint(() => this.#dress());
    else this.#dress();
  }

  /** Fits the faces to their strips and names the piles: nothing that a flight's first frame needs. */
  #dress() {
    const { compact, largePrint, faceHeight: height } = this.layout;
    const style = { compact, largePrint, height, colourBlind: this.look.colourBlind, bare: true };
    for (const [card, { strip, shown }] of this.#places) {
      const was = this.#dressed.get(card);
      if (was?.strip !== strip || was.shown !== shown)
        this.#view(card).paint({ ...style, strip, shown });
    }
    this.#dressed = this.#places;
    for (const [pile, slot] of this.slots)
      slot.describe(cardsIn(this.position, pile), this.#idPrefix);
  }

  /** @param {string} card */
  #view(card) {
    const view = this.cards.get(card) ?? new CardView(card, this.#idPrefix + card);
    if (!this.cards.has(card)) this.element.append(view.element);
    this.cards.set(card, view);
    return view;
  }
}
