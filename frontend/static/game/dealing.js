/** The one way for a page to deal. No game ends unless its player was told the cost and chose. */

import { ApiError, api, lazily } from "../site/api.js";
import { sendLeftovers } from "./server-source.js";

/** @import { Game } from "./records.js" */

export const loadQuestion = lazily(() => import("./giving-up.js"));

/** A sentence, or "" if nothing is at stake. @param {string} id @returns {Promise<string>} */
export const costOfGivingUp = async (id) =>
  (await api("GET", `games/${id}/standing/`)).cost_of_giving_up;

/**
 * @param {(giveUp: string[]) => Promise<Game>} request Posts to a route that deals.
 * @param {string} goAhead The button, like "Give it up and deal again".
 * @param {string[]} [agreed] Games whose cost the player has seen already.
 * @returns {Promise<{game: Game, isNew: boolean}>} The new game, or the one that the player kept.
 */
export async function deal(request, goAhead, agreed = []) {
  // The server must know of every move, or it would take a game for an untouched one.
  await sendLeftovers();
  try {
    return { game: await request(agreed), isNew: true };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "game_in_progress")) throw error;
    const { game } = error.body;
    const [question, cost] = await Promise.all([loadQuestion(), costOfGivingUp(game.id)]);
    if (!(await question.agreesToGiveUp(game, cost, goAhead))) return { game, isNew: false };
    return deal(request, goAhead, [...agreed, game.id]);
  }
}
