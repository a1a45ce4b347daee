/**
 * One card on the board. Its element is always where the card is; only the picture inside it
 * travels, as an offset that runs down to nothing. So input never waits for an animation.
 */

import { nameOf } from "../cards/cards.js";
import { faceUrl } from "../cards/faces.js";

/** @import { Style } from "../cards/faces.js" */
/** @import { Point } from "./layout.js" */

const EASING = "cubic-bezier(.2, .7, .3, 1)";
const AIRBORNE = 100;
const HELD = 1_000_000;
let takeOffs = 0;

/** @param {number} x @param {number} y */
const translate = (x, y) => `translate(${x}px, ${y}px)`;

export class CardView {
  element = document.createElement("div");
  picture = new Image();
  /** @type {Point} */
  at = { x: 0, y: 0 };
  #depth = 0;
  #url = "";
  /** @type {{animation: Animation, dx: number, dy: number} | null} */
  #flight = null;
  #takeOff = 0;

  /** @param {string} card @param {string} id */
  constructor(card, id) {
    Object.assign(this.element, { id, className: "playing-card", role: "img" });
    this.element.ariaLabel = nameOf(card);
    this.element.dataset.card = this.card = card;
    this.picture.alt = "";
    this.element.append(this.picture);
  }

  /** @param {Style} style */
  paint(style) {
    const url = faceUrl(this.card, style);
    if (url !== this.#url) this.picture.src = this.#url = url;
  }

  /**
   * @param {Point} point @param {number} depth
   * @param {{duration: number, delay?: number, low?: boolean}} [timing] `low` slides under others.
   */
  moveTo(point, depth, timing) {
    const seen = this.#seenAt();
    const [dx, dy] = [seen.x - point.x, seen.y - point.y];
    const low = timing?.low && !this.#flight;
    this.#depth = depth;
    this.#jump(point);
    if (!timing?.duration || (!dx && !dy)) return this.#stack(depth);

    const { duration, delay = 0 } = timing;
    const animation = this.picture.animate(
      { transform: [translate(dx, dy), translate(0, 0)] },
      { duration, delay, easing: EASING, fill: "backwards" },
    );
    this.#flight = { animation, dx, dy };
    animation.onfinish = () => {
      // On a busy page a timer can be later than the whole flight.
      clearTimeout(this.#takeOff);
      this.#flight = null;
      this.#stack(this.#depth);
    };
    const rise = () => this.#stack(low ? depth : AIRBORNE + (takeOffs++ % HELD));
    if (delay) this.#takeOff = setTimeout(rise, delay);
    else rise();
  }

  /** Follows a pointer. @param {Point} point @param {number} depth */
  holdAt(point, depth) {
    this.#jump(point);
    this.#stack(2 * HELD + depth);
  }

  /** Lies back down after being held, unless it is in flight. */
  settle() {
    if (!this.#flight) this.#stack(this.#depth);
  }

  /** @param {Point} point */
  #jump(point) {
    clearTimeout(this.#takeOff);
    this.#flight?.animation.cancel();
    this.#flight = null;
    this.at = point;
    this.element.style.transform = translate(point.x, point.y);
  }

  /** @param {number} level */
  #stack(level) {
    this.element.style.zIndex = String(level + 1);
  }

  /** Worked out from the animation's progress, as asking the page would force a layout. */
  #seenAt() {
    if (!this.#flight) return this.at;
    const { animation, dx, dy } = this.#flight;
    const left = 1 - (animation.effect?.getComputedTiming().progress ?? 1);
    return { x: this.at.x + dx * left, y: this.at.y + dy * left };
  }
}
