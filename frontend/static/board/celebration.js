/** The win: the cards stream off the foundations and wheel into a ring. */

import { RANKS, SUITS } from "../cards/cards.js";

/** @import { Board } from "./board.js" */

const FLIGHT_MS = 1500;
const STAGGER_MS = 22;
const KEYFRAMES = 20;

/**
 * Every path is worked out beforehand, so the browser can run it off the main thread.
 * @param {Board} board
 * @returns {() => void} Puts the cards back.
 */
export function celebrate({ cards, layout, look, element: board }) {
  const { width, height, cardWidth, cardHeight } = layout;
  const size = Math.min(1, Math.min(width, height) / 7 / cardHeight);
  const reach = [width, height].map((side) => side / 2 - cardHeight * size * 0.62);
  const [rx, ry] = reach.map((radius) => Math.min(radius, Math.min(...reach) * 1.25));

  const animations = [...cards.values()].map((view) => {
    const { card, at, picture } = view;
    const turn = (12 - RANKS.indexOf(card[0])) * 4 + SUITS.indexOf(card[1]);
    const seat = SUITS.indexOf(card[1]) * 13 + RANKS.indexOf(card[0]);
    const transform = Array.from({ length: KEYFRAMES + 1 }, (_, frame) => {
      const t = frame / KEYFRAMES;
      const angle = 2 * Math.PI * (seat / 52 - 0.5 * (1 - t));
      const x = (width - cardWidth) / 2 + rx * Math.sin(angle) - at.x;
      const y = (height - cardHeight) / 2 - ry * Math.cos(angle) - at.y;
      const out = 1 - (1 - t) ** 3;
      const spin = (seat > 38 ? angle - 2 * Math.PI : angle) * out;
      return `translate(${x * out}px, ${y * out}px) rotate(${spin}rad) scale(${1 + (size - 1) * out})`;
    });
    view.raiseTo(seat + 1);
    const timing = look.moveMs ? { duration: FLIGHT_MS, delay: turn * STAGGER_MS } : {};
    return picture.animate({ transform }, { ...timing, easing: "ease-in-out", fill: "forwards" });
  });
  board.classList.add("is-celebrating");
  return () => {
    board.classList.remove("is-celebrating");
    for (const animation of animations) animation.cancel();
  };
}
