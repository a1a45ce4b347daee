/** The browser's copy of games/engine/play.py: a command takes one state and returns the next. */

import { cardsHome, cardsIn, emptyPosition, isColumn, isFoundation } from "../../board/piles.js";
import { _ } from "../../site/i18n.js";
import { carry, goesHomeByItself, HOME, nextAutoPlay, Refusal, resolve } from "./rules.js";

/** @import { Position, Transfer } from "../../board/piles.js" */
/** @import { Move } from "./rules.js" */
/**
 * @typedef {object} Step A move that was played.
 * @property {string} move In its shortest spelling.
 * @property {Transfer} transfer
 * @property {string[]} cards Those that the player moved.
 * @property {string[]} sentHome Those that followed by themselves, in order.
 * @property {Position} before
 * @property {Position} after
 * @property {number} cost
 */
/** @typedef {{top: Step, rest: Steps} | null} Steps */
/**
 * @typedef {object} Play
 * @property {Position} start
 * @property {Position} position
 * @property {boolean} autoplay
 * @property {number} moves
 * @property {Steps} done
 * @property {Steps} undone
 */

export const CONTROLS = ["undo", "redo", "restart"];

/** @param {Position} start @param {boolean} autoplay @returns {Play} */
export const begin = (start, autoplay) => ({
  start,
  position: start,
  autoplay,
  moves: 0,
  done: null,
  undone: null,
});

/** @param {string[][]} columns @returns {Position} */
export const opening = (columns, cells = 4) => ({ ...emptyPosition(cells), columns });

/** @param {Position} position */
export const isWon = (position) => cardsHome(position) === 52;

/** @param {Move} move */
export const spell = ({ from, to, count }) => from + to + (count ? `v${count.toString(16)}` : "");

/** @param {string} text @returns {Move | Refusal} */
export function parseMove(text) {
  const match = /^([1-8a-dh])([1-8a-dh])(?:v([1-9a-f]))?$/.exec(text.toLowerCase());
  if (!match) return new Refusal("unreadable", _("'%(text)s' is not a move.", { text }));
  return {
    from: match[1],
    to: match[2],
    count: match[3] ? Number.parseInt(match[3], 16) : undefined,
  };
}

/** @param {Play} play @param {string} command @returns {Play | Refusal} */
export function apply(play, command) {
  const { done, undone } = play;
  if (isWon(play.position)) return new Refusal("already_won", _("The game is already won."));
  if (command === "restart") return begin(play.start, play.autoplay);
  if (command === "redo") {
    if (!undone) return new Refusal("nothing_to_redo", _("There is nothing to redo."));
    return advance(play, undone.top, undone.rest);
  }
  if (command === "undo") {
    if (!done) return new Refusal("nothing_to_undo", _("There is nothing to undo."));
    const { top, rest } = done;
    const moves = play.moves - top.cost;
    return { ...play, position: top.before, moves, done: rest, undone: { top, rest: undone } };
  }
  const move = parseMove(command);
  const transfer = move instanceof Refusal ? move : resolve(play.position, move);
  return transfer instanceof Refusal ? transfer : advance(play, stepOf(play, transfer), null);
}

/** For commands that are known to be legal, such as the server's log. @param {Play} play @param {string} command */
export function follow(play, command) {
  const next = apply(play, command);
  if (next instanceof Refusal) throw new Error(`Cannot play ${command}: ${next.message}`);
  return next;
}

/** The steps that stand, first to last. @param {Play} play */
export function lineOf(play) {
  const steps = [];
  for (let stack = play.done; stack; stack = stack.rest) steps.push(stack.top);
  return steps.reverse();
}

/**
 * The cards that went home between two states, in order, leaving out the first move's own.
 * @param {Play} before @param {Play} after
 */
export function sentHomeSince(before, after) {
  const wasHome = cardsHome(before.position);
  /** @type {string[]} */
  let cards = [];
  for (let stack = after.done; stack && cardsHome(stack.top.after) > wasHome; stack = stack.rest) {
    const { transfer, cards: moved, sentHome } = stack.top;
    const isFirst = stack.rest === before.done;
    cards = [...(isFoundation(transfer.to) && !isFirst ? moved : []), ...sentHome, ...cards];
  }
  return cards;
}

/** @param {Play} play @param {Step} step @param {Steps} undone @returns {Play} */
function advance(play, step, undone) {
  const done = { top: step, rest: play.done };
  return { ...play, position: step.after, moves: play.moves + step.cost, done, undone };
}

/** @param {Play} play @param {Transfer} transfer @returns {Step} */
function stepOf({ position: before, autoplay }, transfer) {
  const { from, to, count } = transfer;
  const cards = cardsIn(before, from).slice(-count);
  const sentHome = [];
  let after = carry(before, transfer);
  for (let next = autoplay && nextAutoPlay(after); next; next = nextAutoPlay(after)) {
    sentHome.push(...cardsIn(after, next.from).slice(-1));
    after = carry(after, next);
  }
  const counted = count > 1 && isColumn(to) && !cardsIn(before, to).length;
  const move = spell({
    from,
    to: isFoundation(to) ? HOME : to,
    count: counted ? count : undefined,
  });
  const cost = isFoundation(to) && goesHomeByItself(before, cards[0]) ? 0 : 1;
  return { move, transfer, cards, sentHome, before, after, cost };
}
