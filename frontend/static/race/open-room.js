/** The ways into a race room. */

import { api } from "../site/api.js";
import { onPress } from "../site/components.js";

/** @import { Race } from "./races.js" */

/**
 * Asks a route that answers with a race, and opens its room.
 * @param {string} path @param {object} [body]
 * @param {(race: Race) => Promise<unknown>} [prepare] Done before leaving this page.
 */
export async function goToRace(path, body, prepare) {
  const race = await api("POST", path, body);
  await prepare?.(race);
  location.assign(`/races/${race.code}/`);
}

/** @type {Record<string, () => Promise<void>>} */
const WAYS = {
  friend: () => goToRace("races/"),
  quick: () => goToRace("quick-match/"),
  bot: () =>
    goToRace("races/", {}, ({ code }) =>
      api("POST", `races/${code}/bots/`, { strength: "casual" }),
    ),
};

/**
 * Makes each button marked data-race="friend", "quick" or "bot", or data-challenge="a friend",
 * lead there in one click.
 * @param {ParentNode} within
 */
export function wireRaceButtons(within = document) {
  for (const [way, go] of Object.entries(WAYS)) {
    for (const button of within.querySelectorAll(`[data-race="${way}"]`)) onPress(button, go);
  }
  for (const button of within.querySelectorAll("[data-challenge]")) {
    const username = button.getAttribute("data-challenge");
    onPress(button, () => goToRace("challenges/", { username }));
  }
}
