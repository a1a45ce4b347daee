/** The solver at the solo table. All but this file is fetched on first use. */

import { api, lazily } from "../site/api.js";

const load = lazily(() => import("./hints.js"));

/** @type {import("../game/types.js").SoloExtension} */
export const solver = {
  actions: {
    hint: async (table) => (await load()).hint(table),
    verdict: async (table) => (await load()).verdict(table),
  },
  onStart: (table) => table.setCaption(table.game?.assisted ? "Assisted" : "Deal"),
  // Offline, the screen is complete without it.
  fillWinScreen: (game, { section }) =>
    load().then(
      ({ offerReview }) => offerReview(game, section),
      () => {},
    ),

  createGame(options, usual) {
    const { deal, difficulty } = options;
    if (deal || !difficulty) return usual(options);
    const level = difficulty === "winnable" ? null : difficulty;
    return api("POST", "games/winnable/", { ...options, difficulty: level });
  },
};
