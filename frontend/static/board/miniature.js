/** A small read-only board on one canvas, cheap enough to show sixteen at once. */

import { coloursOf } from "../cards/faces.js";
import { RANK_PATHS, RANK_STROKE, SUIT_PATHS } from "../cards/glyphs.js";
import { preferences } from "../site/preferences.js";
import { cardsHome, cardsIn, emptyPosition } from "./piles.js";

/** @import { Position } from "./piles.js" */

/** In the drawing's own units, of which the board is 8 pitches wide. */
const CARD = { width: 62, height: 62, pitch: 66, step: 34 };
const WIDTH = 8 * CARD.pitch + 4;
const COLUMNS_TOP = CARD.height + 16;

const paths = Object.fromEntries(
  Object.entries({ ...RANK_PATHS, ...SUIT_PATHS }).map(([key, d]) => [key, new Path2D(d)]),
);

export class Miniature {
  canvas = document.createElement("canvas");
  #position = emptyPosition();
  #frame = 0;
  #resizes = new ResizeObserver(() => this.show(this.#position));

  /** @param {Element} container Gives the width; the miniature is square. */
  constructor(container) {
    Object.assign(this.canvas, { className: "miniature", role: "img" });
    container.append(this.canvas);
    this.#resizes.observe(this.canvas);
    this.show(this.#position);
  }

  /** Draws at most once a frame, however often it is called. @param {Position} position */
  show(position) {
    this.#position = position;
    this.canvas.ariaLabel = `A board with ${cardsHome(position)} of 52 cards home`;
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  destroy() {
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
    this.canvas.remove();
  }

  #draw() {
    this.#frame = 0;
    const { canvas } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen || !canvas.width) return;
    const scale = canvas.width / WIDTH;
    pen.scale(scale, scale);
    pen.lineCap = pen.lineJoin = "round";
    [..."abcdCDHS"].forEach((pile, i) => {
      if (i < 4 && i >= this.#position.cells.length) return;
      drawCard(pen, cardsIn(this.#position, pile).at(-1), i, 4);
    });
    const room = canvas.height / scale - COLUMNS_TOP - CARD.height - 4;
    this.#position.columns.forEach((cards, i) => {
      const step = Math.min(CARD.step, room / Math.max(1, cards.length - 1));
      drawCard(pen, undefined, i, COLUMNS_TOP);
      cards.forEach((card, depth) => {
        drawCard(pen, card, i, COLUMNS_TOP + depth * step);
      });
    });
  }
}

/**
 * @param {CanvasRenderingContext2D} pen @param {string | undefined} card Or an empty place.
 * @param {number} slot @param {number} y
 */
function drawCard(pen, card, slot, y) {
  const colours = card ? coloursOf(card, preferences.colour_blind) : null;
  pen.save();
  pen.translate(4 + slot * CARD.pitch, y);
  pen.beginPath();
  pen.roundRect(0, 0, CARD.width, CARD.height, 7);
  pen.fillStyle = colours?.paper ?? "#0003";
  pen.fill();
  if (card && colours) {
    Object.assign(pen, { strokeStyle: "#7778", lineWidth: 2 }).stroke();
    pen.fillStyle = pen.strokeStyle = colours.ink;
    pen.lineWidth = RANK_STROKE;
    pen.transform(0.9, 0, 0, 0.9, 7, 7);
    pen.stroke(paths[card[0]]);
    pen.transform(1.15, 0, 0, 1.15, 42, 12);
    pen.fill(paths[card[1]]);
  }
  pen.restore();
}
