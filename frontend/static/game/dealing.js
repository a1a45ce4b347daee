/** The one way for a page to deal. No game ends unless its player was told the cost and chose. */

import { ApiError, api } from "../site/api.js";
import { showDialog } from "../site/dialogs.js";
import { h } from "../site/dom.js";
import { plural } from "../site/format.js";
import { sendLeftovers } from "./server-source.js";

/** @import { Game } from "./records.js" */

/** A sentence, or "" if nothing is at stake. @param {string} id @returns {Promise<string>} */
export const costOfGivingUp = async (id) =>
  (await api("GET", `games/${id}/standing/`)).cost_of_giving_up;

/**
 * @param {(giveUp: string[]) => Promise<Game>} request Posts to a route that deals.
 * @param {string} purpose Finishes "Give it up and …".
 * @param {string[]} [agreed] Games whose cost the player has seen already.
 * @returns {Promise<{game: Game, isNew: boolean}>} The new game, or the one that the player kept.
 */
export async function deal(request, purpose, agreed = []) {
  // The server must know of every move, or it would take a game for an untouched one.
  await sendLeftovers();
  try {
    return { game: await request(agreed), isNew: true };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "game_in_progress")) throw error;
    const { game } = error.body;
    if (!(await agreesToGiveUp(game, purpose))) return { game, isNew: false };
    return deal(request, purpose, [...agreed, game.id]);
  }
}

/** @param {Game} game @param {string} purpose @returns {Promise<boolean>} */
async function agreesToGiveUp(game, purpose) {
  const title = "You have a game in progress";
  const cost = await costOfGivingUp(game.id);
  const back = { class: "button primary", href: `/games/${game.id}/`, autofocus: true };
  const form = h(
    "form",
    { class: "stack", method: "dialog" },
    h("h2", {}, title),
    h("p", { class: "muted" }, progressOf(game)),
    cost !== "" && h("p", { class: "notice warning" }, cost),
    h(
      "div",
      { class: "answers" },
      h("a", back, "Back to that game"),
      h("button", { class: "button danger", value: "yes" }, `Give it up and ${purpose}`),
    ),
  );
  const dialog = showDialog({ "aria-label": title, closedby: "any" }, form);
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** As game/_progress.html. @param {Game} game */
function progressOf({ kind, imported, deal, moves }) {
  const position = `An imported position${deal ? ` of deal ${deal}` : ""}`;
  const name = kind === "daily" ? "The daily deal" : imported ? position : `Deal ${deal}`;
  return `${name}, after ${plural(moves, "move")}.`;
}
