/** A start and the moves played from it, as the analysis pages pass them round. */

import { sendLeftovers } from "../game/server-source.js";
import { ApiError, api } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";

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

/** Takes a position to the table. @param {Study} study @param {number} step */
export async function playOn(study, step) {
  await sendLeftovers();
  if ((await hasGameInProgress()) && !(await agreesToLeaveIt())) return;
  const game = await api("POST", "imports/", asPaste(study, step));
  location.assign(`/games/${game.id}/`);
}

async function hasGameInProgress() {
  try {
    return (await api("GET", "games/current/")).commands.length > 0;
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return false;
    throw error;
  }
}

const agreesToLeaveIt = () =>
  confirmed({
    title: "Leave your game in progress?",
    text: "You have one table. Playing on from here gives up the game that is on it now.",
    yes: "Play on from here",
    no: "Keep my game",
    style: "primary",
  });
