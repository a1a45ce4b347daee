/** The solver at the solo table. All but this file is fetched on first use. */

import { api } from "../site/api.js";

const load = () => import("./hints.js");

/** "Next deal" gives no options, and gets the kind of game that was last asked for. @type {import("../game/types.js").GameOptions} */
let last = {};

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

  async createGame(options, usual) {
    const { deal, difficulty, pool, free_cells } = { ...last, ...options };
    const kind = { pool, free_cells, difficulty: difficulty === "winnable" ? null : difficulty };
    const proved = difficulty && !deal;
    const game = await (proved
      ? api("POST", "games/winnable/", { ...options, ...kind })
      : usual(options));
    last = proved ? { difficulty, pool, free_cells } : {};
    return game;
  },
};
