/** A small read-only board on one canvas, cheap enough to show sixteen at once. */

import { coloursOf } from "../cards/faces.js";
import { RANK_PATHS, RANK_STROKE, SUIT_PATHS } from "../cards/glyphs.js";
import { ngettext } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";
import { cardsHome, cardsIn, emptyPosition, isColumn } from "./piles.js";

/** @import { Position, Transfer } from "./piles.js" */
/** A move to draw on the cards. @typedef {Transfer & {colour: string}} Arrow */
/** @typedef {{x: number, y: number, height: number}} Box */

/** In the drawing's own units, of which the board is 8 pitches wide. */
const CARD = { width: 62, height: 62, pitch: 66, step: 34 };
const WIDTH = 8 * CARD.pitch + 4;
const COLUMNS_TOP = CARD.height + 16;
const TOP_ROW = "abcdCDHS";

const paths = Object.fromEntries(
  Object.entries({ ...RANK_PATHS, ...SUIT_PATHS }).map(([key, d]) => [key, new Path2D(d)]),
);

export class Miniature {
  canvas = document.createElement("canvas");
  #position = emptyPosition();
  /** @type {Arrow | undefined} */
  #arrow;
  #frame = 0;
  #resizes = new ResizeObserver(() => this.#redraw());

  /** @param {Element} container Gives the width; the miniature is square. */
  constructor(container) {
    Object.assign(this.canvas, { className: "miniature", role: "img" });
    container.append(this.canvas);
    this.#resizes.observe(this.canvas);
    this.show(this.#position);
  }

  /** Draws at most once a frame, however often it is called. @param {Position} position @param {Arrow} [arrow] */
  show(position, arrow) {
    this.#position = position;
    this.#arrow = arrow;
    this.canvas.ariaLabel = ngettext(
      "A board with %(count)s of 52 cards home",
      "A board with %(count)s of 52 cards home",
      cardsHome(position),
    );
    this.#redraw();
  }

  #redraw() {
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
    [...TOP_ROW].forEach((pile, i) => {
      if (i < 4 && i >= this.#position.cells.length) return;
      drawCard(pen, cardsIn(this.#position, pile).at(-1), i, 4);
    });
    const room = canvas.height / scale - COLUMNS_TOP - CARD.height - 4;
    const stepIn = (/** @type {string[]} */ cards) =>
      Math.min(CARD.step, room / Math.max(1, cards.length - 1));
    this.#position.columns.forEach((cards, i) => {
      const step = stepIn(cards);
      drawCard(pen, undefined, i, COLUMNS_TOP);
      cards.forEach((card, depth) => {
        drawCard(pen, card, i, COLUMNS_TOP + depth * step);
      });
    });

    /** Round the last cards of a pile. @param {string} pile @param {number} count @returns {Box} */
    const boxOf = (pile, count) => {
      if (!isColumn(pile))
        return { x: 4 + TOP_ROW.indexOf(pile) * CARD.pitch, y: 4, height: CARD.height };
      const cards = cardsIn(this.#position, pile);
      const y = COLUMNS_TOP + Math.max(0, cards.length - count) * stepIn(cards);
      const height = CARD.height + (count - 1) * stepIn(cards);
      return { x: 4 + (Number(pile) - 1) * CARD.pitch, y, height };
    };
    const arrow = this.#arrow;
    if (arrow) drawArrow(pen, boxOf(arrow.from, arrow.count), boxOf(arrow.to, 1), arrow.colour);
  }
}

/**
 * Dims all but the two places, and joins their lower parts, where a card has no index.
 * @param {CanvasRenderingContext2D} pen @param {Box} from @param {Box} to @param {string} colour
 */
function drawArrow(pen, from, to, colour) {
  const places = new Path2D();
  for (const { x, y, height } of [from, to]) places.roundRect(x, y, CARD.width, height, 7);
  const rest = new Path2D(places);
  rest.rect(0, 0, WIDTH, 2 * WIDTH);
  pen.globalCompositeOperation = "source-atop";
  pen.fillStyle = "#0b2a2059";
  pen.fill(rest, "evenodd");
  pen.globalCompositeOperation = "source-over";
  Object.assign(pen, { strokeStyle: colour, lineWidth: 6 }).stroke(places);

  const [start, end] = [from, to].map(({ x, y, height }) => [x + CARD.width / 2, y + height - 8]);
  const isLevel = Math.abs(start[1] - end[1]) < 2 * CARD.height;
  const bend = [(start[0] + end[0]) / 2, Math.max(start[1], end[1]) + (isLevel ? 60 : 0)];
  const angle = Math.atan2(end[1] - bend[1], end[0] - bend[0]);
  const arrow = new Path2D(`M${start}Q${bend} ${end}`);
  for (const side of [angle - 0.5, angle + 0.5]) {
    arrow.moveTo(end[0], end[1]);
    arrow.lineTo(end[0] - 22 * Math.cos(side), end[1] - 22 * Math.sin(side));
  }
  Object.assign(pen, { strokeStyle: "#10181f", lineWidth: 11 }).stroke(arrow);
  Object.assign(pen, { strokeStyle: colour, lineWidth: 7 }).stroke(arrow);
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
