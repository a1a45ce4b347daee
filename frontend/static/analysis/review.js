/** A review, and what it has to say about each move. */

import { plural } from "../site/format.js";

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
      ? "This game could not be won from the start."
      : "The solver could not tell whether this game could be won.";
  if (losing_move) return `Move ${losing_move} lost the game. Until then it could still be won.`;
  if (verdict !== "winnable") return `The solver found no win after move ${last_winnable}.`;
  const { moves, remaining } = points[points.length - 1];
  const escapes = undone.length > 1 ? `${undone.length} losing moves were` : "A losing move was";
  const escaped = undone.length ? ` ${escapes} taken back on the way.` : "";
  if (remaining)
    return `This game could still be won, in ${plural(remaining, "more move")}.${escaped}`;
  const against = wasted ? `, where the solver needs ${moves - wasted}` : ", and none was wasted";
  return `Won in ${plural(moves, "move")}${against}.${escaped}`;
}

/** @param {Review} review @param {number} step */
export function remark(review, step) {
  const { remaining, wasted } = review.points[step];
  if (step === review.losing_move) return "This move lost the game.";
  if (remaining === null) return "No win was found from here.";
  if (remaining === 0 && step === review.points.length - 1) return "The game is won.";
  const needs = `The solver wins in ${remaining} from here.`;
  return wasted ? `It cost ${plural(wasted, "move")}. ${needs}` : needs;
}
