/** A start and the moves played from it, as the analysis pages pass them round. */

import { cardsIn } from "../board/piles.js";
import { deal } from "../game/dealing.js";
import { apply, begin, follow, isWon, lineOf } from "../game/rules/play.js";
import { HOME, nextAutoPlay, Refusal } from "../game/rules/rules.js";
import { api } from "../site/api.js";
import { _ } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";

/**
 * @typedef {object} Study
 * @property {number | null} deal
 * @property {import("../board/piles.js").Position} start_position
 * @property {string} board The start as text.
 * @property {string[]} line
 * @property {boolean} autoplay
 * @property {number | null} [par] If the solver has worked it out already.
 */

/** The study up to a step, as the API's routes for pasted text take it. @param {Study} study */
export function asPaste({ board, start_position, line, autoplay }, step = line.length) {
  return {
    board,
    cells: start_position.cells.length,
    solution: line.slice(0, step).join(" ") || null,
    reading: autoplay ? "one-card" : "one-card-manual",
  };
}

/** @param {Study} study @returns {import("../game/records.js").Recording} */
export function asRecording({ start_position, line, autoplay }) {
  const commands = line.map((command) => ({ command, at_ms: 0 }));
  return { start_position, commands, game: { autoplay } };
}

/** Each of its moves, with the positions before and after. @param {Study} study */
export const stepsOf = ({ start_position, line, autoplay }) =>
  lineOf(line.reduce(follow, begin(start_position, autoplay)));

/** Takes a position to the table. @param {Study} study @param {number} step */
export async function playOn(study, step) {
  const played = { ...study, line: study.line.slice(0, step) };
  const convert = preferences.autoplay ? withAutoplay : withoutAutoplay;
  const paste = asPaste(study.autoplay === preferences.autoplay ? played : convert(played));
  const { game, isNew } = await deal(
    (give_up) => api("POST", "imports/", { ...paste, give_up }),
    _("Give it up and play on from here"),
  );
  if (isNew) location.assign(`/games/${game.id}/`);
}

/** The same game, with each automatic move written out. @param {Study} study @returns {Study} */
function withoutAutoplay(study) {
  let play = begin(study.start_position, false);
  for (const move of study.line) {
    play = follow(play, move);
    for (let next = nextAutoPlay(play.position); next; next = nextAutoPlay(play.position))
      play = follow(play, next.from + HOME);
  }
  return { ...study, autoplay: false, line: lineOf(play).map(({ move }) => move) };
}

/**
 * The same game without the moves of cards that auto-play has sent home by then. It is returned
 * unchanged if its other moves need those cards, or if nothing would be left to play.
 * @param {Study} study @returns {Study}
 */
function withAutoplay(study) {
  const byHand = study.line.reduce(follow, begin(study.start_position, false));
  let play = begin(study.start_position, true);
  for (const { move, cards, transfer } of lineOf(byHand)) {
    if (!cardsIn(play.position, transfer.from).includes(cards[0])) continue;
    const next = apply(play, move);
    if (next instanceof Refusal || next.done?.top.cards[0] !== cards[0]) return study;
    play = next;
  }
  if (isWon(play.position)) return study;
  return { ...study, autoplay: true, line: lineOf(play).map(({ move }) => move) };
}
