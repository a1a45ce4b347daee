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
 */

/** The solver's own estimates waver by a move or so, which is no fault of the player's. */
const COSTLY = 2;
const MOST_MOMENTS = 4;

/** @param {Review} review @param {number} step @returns {"losing" | "costly" | null} */
export function faultAt({ losing_move, points }, step) {
  if (step === losing_move) return "losing";
  return (points[step].wasted ?? 0) >= COSTLY ? "costly" : null;
}

/** The losing move and the costliest others, in the order played. @param {Review} review */
export function keyMoments(review) {
  /** @param {number} step */
  const weight = (step) => review.points[step].wasted ?? review.points.length * 100;
  return [...review.points.keys()]
    .filter((step) => faultAt(review, step))
    .sort((one, other) => weight(other) - weight(one))
    .slice(0, MOST_MOMENTS)
    .sort((one, other) => one - other);
}

/** The shortest win found from a step. It may begin with moves that were played. @param {Review} review @param {number} step */
export function bestLine({ points }, step) {
  const parting = points.findIndex((point, i) => i >= step && point.better);
  const played = points.slice(step + 1, parting < 0 ? undefined : parting + 1);
  return [...played.map((point) => point.move ?? ""), ...(points[parting]?.better ?? [])];
}

/** @param {Review} review */
export function summary({ verdict, last_winnable, losing_move, wasted, points }) {
  const waste = wasted ? `${plural(wasted, "move")} wasted` : "No move wasted";
  if (last_winnable === null)
    return verdict === "lost"
      ? "This game could not be won from the start."
      : "The solver could not tell whether this game could be won.";
  if (losing_move) return `Move ${losing_move} lost the game. ${waste} before it.`;
  if (verdict !== "winnable") return `The solver found no win after move ${last_winnable}.`;
  const left = points.at(-1)?.remaining;
  const still = left ? ` It could still be won, in ${left} more.` : "";
  return `${waste} against the solver's line.${still}`;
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
