/** A review, and what it has to say about each move. */

import { _, ngettext, number } from "../site/i18n.js";

/**
 * @typedef {object} Point
 * @property {string | null} move
 * @property {number} moves
 * @property {number | null} remaining
 * @property {number | null} wasted
 * @property {string[] | null} better
 */
/**
 * @typedef {object} Review
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {number | null} last_winnable
 * @property {number | null} losing_move
 * @property {number} wasted
 * @property {Point[]} points
 * @property {{line: string[], better: string[], at_ms: number, left_at_ms: number}[]} undone
 */

/** The solver's own estimates waver by a move or so, which is no fault of the player's. */
const COSTLY = 2;

/** @param {Review} review @param {number} step @returns {"losing" | "costly" | null} */
export function faultAt({ losing_move, points }, step) {
  if (step === losing_move) return "losing";
  return (points[step].wasted ?? 0) >= COSTLY ? "costly" : null;
}

/** The shortest win found from a step. It may begin with moves that were played. @param {Review} review @param {number} step */
export function bestLine({ points }, step) {
  const parting = points.findIndex((point, i) => i >= step && point.better);
  const played = points.slice(step + 1, parting < 0 ? undefined : parting + 1);
  return [...played.map((point) => point.move ?? ""), ...(points[parting]?.better ?? [])];
}

/** The game in a sentence or two. @param {Review} review */
export function summary({ verdict, last_winnable, losing_move, wasted, points, undone }) {
  if (last_winnable === null)
    return verdict === "lost"
      ? _("This game could not be won from the start.")
      : _("The solver could not tell whether this game could be won.");
  if (losing_move)
    return _("Move %(number)s lost the game. Until then it could still be won.", {
      number: losing_move,
    });
  if (verdict !== "winnable")
    return _("The solver found no win after move %(number)s.", { number: last_winnable });
  const ending = endingOf(points[points.length - 1], wasted);
  if (!undone.length) return ending;
  const escapes =
    undone.length === 1
      ? _("A losing move was taken back on the way.")
      : ngettext(
          "%(count)s losing move was taken back on the way.",
          "%(count)s losing moves were taken back on the way.",
          undone.length,
        );
  return `${ending} ${escapes}`;
}

/** Of a game that was won, or still could be. @param {Point} last @param {number} wasted */
function endingOf({ moves, remaining }, wasted) {
  if (remaining)
    return ngettext(
      "This game could still be won, in %(count)s more move.",
      "This game could still be won, in %(count)s more moves.",
      remaining,
    );
  return wasted
    ? ngettext(
        "Won in %(count)s move, where the solver needs %(best)s.",
        "Won in %(count)s moves, where the solver needs %(best)s.",
        moves,
        { best: number(moves - wasted) },
      )
    : ngettext(
        "Won in %(count)s move, and none was wasted.",
        "Won in %(count)s moves, and none was wasted.",
        moves,
      );
}

/** @param {Review} review @param {number} step */
export function remark(review, step) {
  const { remaining, wasted } = review.points[step];
  if (step === review.losing_move) return _("This move lost the game.");
  if (remaining === null) return _("No win was found from here.");
  if (remaining === 0 && step === review.points.length - 1) return _("The game is won.");
  const needs = ngettext(
    "The solver wins in %(count)s from here.",
    "The solver wins in %(count)s from here.",
    remaining,
  );
  return wasted
    ? `${ngettext("It cost %(count)s move.", "It cost %(count)s moves.", wasted)} ${needs}`
    : needs;
}
