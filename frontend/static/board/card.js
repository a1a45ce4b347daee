/**
 * One card on the board. Its element is always where the card is; only the picture inside it
 * travels, as an offset that runs down to nothing. So input never waits for an animation.
 */

import { nameOf } from "../cards/cards.js";
import { coloursOf, faceUrl } from "../cards/faces.js";

/** @import { Style } from "../cards/faces.js" */
/** @import { Point } from "./layout.js" */

const EASING = "cubic-bezier(.2, .7, .3, 1)";

/** @param {number} x @param {number} y */
const translate = (x, y) => `translate(${x}px, ${y}px)`;

export class CardView {
  element = document.createElement("div");
  /** The paper. Marks repaint it without the image inside, which is costly to paint. */
  picture = document.createElement("div");
  #image = new Image();
  /** @type {Point} */
  at = { x: 0, y: 0 };
  /** Higher levels cover lower ones. */
  level = 0;
  #url = "";
  /** @type {{animation: Animation, dx: number, dy: number} | null} */
  #flight = null;
  #rising = 0;

  /** @param {string} card @param {string} id */
  constructor(card, id) {
    Object.assign(this.element, { id, className: "playing-card", role: "img" });
    this.element.ariaLabel = nameOf(card);
    this.element.dataset.card = this.card = card;
    this.#image.alt = "";
    this.picture.className = "card-paper";
    this.picture.append(this.#image);
    this.element.append(this.picture);
  }

  /** @param {Style} style */
  paint(style) {
    const url = faceUrl(this.card, style);
    if (url === this.#url) return;
    this.#image.src = this.#url = url;
    this.picture.style.color = coloursOf(this.card, style.colourBlind).paper;
  }

  /** @param {{cardWidth: number, cardHeight: number}} layout */
  resize({ cardWidth, cardHeight }) {
    Object.assign(this.element.style, { width: `${cardWidth}px`, height: `${cardHeight}px` });
  }

  /** @param {Point} point */
  moveTo(point, duration = 0, delay = 0) {
    const seen = this.#seenAt();
    const [dx, dy] = [seen.x - point.x, seen.y - point.y];
    this.#flight?.animation.cancel();
    this.#flight = null;
    this.at = point;
    this.element.style.transform = translate(point.x, point.y);
    if (!duration || (!dx && !dy)) return;
    const animation = this.picture.animate(
      { transform: [translate(dx, dy), translate(0, 0)] },
      { duration, delay, easing: EASING, fill: "backwards" },
    );
    this.#flight = { animation, dx, dy };
  }

  /** A card that is waiting its turn to fly stays under its neighbours until then. @param {number} level */
  raiseTo(level, delay = 0) {
    clearTimeout(this.#rising);
    this.level = level;
    const rise = () => this.element.style.setProperty("z-index", String(level));
    if (delay) this.#rising = setTimeout(rise, delay);
    else rise();
  }

  /** Worked out from the animation's progress, as asking the page would force a layout. */
  #seenAt() {
    if (!this.#flight) return this.at;
    const { animation, dx, dy } = this.#flight;
    const left = 1 - (animation.effect?.getComputedTiming().progress ?? 1);
    return { x: this.at.x + dx * left, y: this.at.y + dy * left };
  }
}
