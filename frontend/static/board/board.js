/** Shows a position and animates to the next. It knows no rules: what to light arrives as data. */

import { CardView } from "./card.js";
import { layOut, placeCards } from "./layout.js";
import { cardsIn, emptyPosition, isFoundation } from "./piles.js";
import { Slot } from "./slots.js";

/** @import { Layout, Place, Point } from "./layout.js" */
/** @import { Position } from "./piles.js" */
/** @typedef {{leftHanded: boolean, colourBlind: boolean, moveMs: number}} Look */

let boards = 0;

export class Board {
  element = document.createElement("div");
  position = emptyPosition();
  /** @type {Map<string, CardView>} */
  cards = new Map();
  /** @type {Map<string, Slot>} */
  slots = new Map();
  /** @type {Map<string, Place>} */
  places = new Map();
  /** @type {Look} */
  look = { leftHanded: false, colourBlind: false, moveMs: 0 };
  /** @type {Layout} */
  layout;
  /** Called when the cards have been laid out afresh. */
  onLayout = () => {};
  #idPrefix = `board${++boards}-`;
  #interactive;
  /** @type {Map<string, Element[]>} */
  #marks = new Map();
  #resizes = new ResizeObserver(() => {
    const { clientWidth, clientHeight } = this.element;
    if (clientWidth !== this.layout.width || clientHeight !== this.layout.height) this.#layOut();
  });

  /** @param {Element} container The board fills it. @param {{interactive?: boolean}} [options] */
  constructor(container, { interactive = false } = {}) {
    this.#interactive = interactive;
    Object.assign(this.element, { className: "board", role: "group", ariaLabel: "Cards" });
    container.prepend(this.element);
    this.layout = this.#layOut();
    this.#resizes.observe(this.element);
  }

  /** @param {Look} look */
  setLook(look) {
    this.look = look;
    this.#layOut();
  }

  /**
   * @param {Position} position
   * @param {{animate?: boolean, sequence?: string[]}} [options] Cards in `sequence` leave in turn.
   * @returns {number} Milliseconds until the last card lands.
   */
  show(position, { animate = true, sequence = [] } = {}) {
    const [before, cells] = [this.places, this.position.cells.length];
    this.position = position;
    if (cells !== position.cells.length) {
      this.#layOut();
      return 0;
    }
    const duration = animate ? this.look.moveMs : 0;
    const stagger = duration * Math.min(0.45, 7 / sequence.length);
    this.#place();
    for (const [card, place] of this.places) {
      const was = before.get(card);
      if (was?.pile === place.pile && was.y === place.y && was.depth === place.depth) continue;
      const delay = (sequence.indexOf(card) + 1) * stagger;
      const timing = was && { duration, delay, low: was.pile === place.pile };
      this.cards.get(card)?.moveTo(place, place.depth, timing);
    }
    return duration + sequence.length * stagger;
  }

  /** Shows a position by dealing it from the foot of the board. @param {Position} position */
  deal(position) {
    this.show(position, { animate: false });
    const { width, height, cardWidth } = this.layout;
    const { moveMs } = this.look;
    const order = [...this.places].sort(([, a], [, b]) => a.depth - b.depth);
    order.forEach(([card, place], i) => {
      const view = this.cards.get(card);
      view?.moveTo({ x: (width - cardWidth) / 2, y: height + 8 }, place.depth);
      view?.moveTo(place, place.depth, {
        duration: moveMs * 1.5,
        delay: (i * moveMs) / 24,
        low: true,
      });
    });
  }

  /** Carries cards away from their places. @param {string[]} cards @param {Point} offset */
  hold(cards, offset) {
    for (const card of cards) {
      const place = this.places.get(card);
      if (!place) continue;
      this.cards.get(card)?.holdAt({ x: place.x + offset.x, y: place.y + offset.y }, place.depth);
    }
  }

  /** Lets held cards fly back, unless a move has taken them. @param {string[]} cards */
  release(cards) {
    for (const card of cards) {
      const [place, view] = [this.places.get(card), this.cards.get(card)];
      if (place && view && (view.at.x !== place.x || view.at.y !== place.y)) {
        view.moveTo(place, place.depth, { duration: this.look.moveMs });
      } else if (place) view?.settle();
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
      if (!marked.includes(/** @type {HTMLDivElement} */ (element))) element.classList.remove(name);
    }
    for (const element of marked) element.classList.toggle(name, true);
    this.#marks.set(name, marked);
  }

  /** @param {string[]} cards */
  shake(cards) {
    if (!this.look.moveMs) return;
    const transform = [0, -4, 4, -2, 0].map((x) => `translateX(${x}%)`);
    for (const card of cards) this.cards.get(card)?.picture.animate({ transform }, 220);
  }

  destroy() {
    this.#resizes.disconnect();
    this.element.remove();
  }

  #layOut() {
    const { clientWidth, clientHeight, style } = this.element;
    const options = { cells: this.position.cells.length, leftHanded: this.look.leftHanded };
    const layout = layOut(clientWidth, clientHeight, options);
    this.layout = layout;
    this.element.classList.toggle("is-compact", layout.compact);
    style.setProperty("--card-width", `${layout.cardWidth}px`);
    style.setProperty("--card-height", `${layout.cardHeight}px`);
    if ([...layout.piles.keys()].join() !== [...this.slots.keys()].join()) this.#makeSlots();
    for (const [pile, point] of layout.piles) this.slots.get(pile)?.place(layout, point);
    this.#place();
    for (const [card, place] of this.places) this.cards.get(card)?.moveTo(place, place.depth);
    this.onLayout();
    return layout;
  }

  #makeSlots() {
    for (const slot of this.slots.values()) slot.group.remove();
    const piles = [...this.layout.piles.keys()];
    this.slots = new Map(piles.map((pile) => [pile, new Slot(pile, this.#interactive)]));
    this.element.prepend(...[...this.slots.values()].map((slot) => slot.group));
  }

  /** Works out the places, and has exactly one painted element for each card in play. */
  #place() {
    this.places = placeCards(this.layout, this.position);
    for (const [card, view] of this.cards) {
      if (!this.places.has(card) && this.cards.delete(card)) view.element.remove();
    }
    const { compact } = this.layout;
    for (const [card, { pile, squeeze }] of this.places) {
      const view = this.cards.get(card) ?? this.#add(card);
      view.paint({ compact, squeeze, colourBlind: this.look.colourBlind });
      view.element.classList.toggle("is-home", isFoundation(pile));
    }
    for (const [pile, slot] of this.slots)
      slot.describe(cardsIn(this.position, pile), this.#idPrefix);
  }

  /** @param {string} card */
  #add(card) {
    const view = new CardView(card, this.#idPrefix + card);
    this.cards.set(card, view);
    this.element.append(view.element);
    return view;
  }
}
