/** The shapes in which the API describes a game. */

import { begin } from "./rules/play.js";

/** @import { Position } from "../board/piles.js" */
/**
 * @typedef {object} Terms
 * @property {string} id
 * @property {number | null} deal
 * @property {number} version
 * @property {"playing" | "won" | "abandoned"} status
 * @property {number} moves
 * @property {number | null} time_ms
 * @property {boolean} autoplay
 * @property {boolean} allow_undo
 * @property {number} free_cells
 * @property {boolean} assisted
 * @property {"solo" | "daily" | "race" | "tournament"} kind
 * @property {boolean} imported
 * @property {boolean} [offline]
 * @property {{username: string, name: string, guest: boolean}} player
 */
/** @typedef {Position & Terms} Game */
/**
 * @typedef {object} Recording The least that can be replayed.
 * @property {Position} start_position
 * @property {{command: string, at_ms: number}[]} commands
 * @property {{autoplay: boolean}} game
 */
/** @typedef {Recording & {game: Game, elapsed_ms: number, remaining_ms: number | null, mine?: boolean}} GameRecord */

/** @param {Recording} recording */
export const firstState = ({ start_position, game }) => begin(start_position, game.autoplay);

/** The record of a game that has just been dealt. @param {Game} game @returns {GameRecord} */
export const freshRecord = (game) => ({
  game,
  start_position: { columns: game.columns, cells: game.cells, foundations: game.foundations },
  commands: [],
  elapsed_ms: 0,
  remaining_ms: null,
});
