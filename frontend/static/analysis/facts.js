/** What anyone may know of a deal without it counting as help. */

import { ask } from "./asking.js";

/**
 * @typedef {object} Facts
 * @property {"winnable" | "lost" | "unknown"} verdict
 * @property {number | null} par
 * @property {number | null} fewest_cells
 * @property {string | null} difficulty
 */

/** @param {number} deal @returns {Promise<Facts>} */
export const factsOf = (deal) => ask("GET", `deals/${deal}/facts/`);

/** "12 over par" @param {number} moves @param {number} par */
export function againstPar(moves, par) {
  if (moves === par) return "Level with par";
  return `${Math.abs(moves - par)} ${moves > par ? "over" : "under"} par`;
}
