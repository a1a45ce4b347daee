/** A start and the moves played from it, as the analysis pages pass them round. */

/**
 * @typedef {object} Study
 * @property {number | null} deal
 * @property {import("../board/piles.js").Position} start_position
 * @property {string} board The start as text.
 * @property {string[]} line
 * @property {boolean} autoplay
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
  return { start: start_position.columns, start_position, commands, game: { autoplay } };
}
