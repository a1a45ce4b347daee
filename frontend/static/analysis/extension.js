/** The solver at the solo table. All but this file is fetched on first use. */

import { ApiError, api, lazily } from "../site/api.js";
import { _, pgettext } from "../site/i18n.js";

const load = lazily(() => import("./hints.js"));

/** @param {import("../game/types.js").TableApi} table @param {"hint" | "verdict"} kind */
async function askSolver(table, kind) {
  try {
    await (await load())[kind](table);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "offline")) throw error;
    table.notify(_("The solver needs a connection. Play on, and ask again when you are online."));
  }
}

/** @type {import("../game/types.js").SoloExtension} */
export const solver = {
  actions: {
    hint: (table) => askSolver(table, "hint"),
    verdict: (table) => askSolver(table, "verdict"),
  },
  onStart: (table) =>
    table.setCaption(table.game?.assisted ? _("Assisted") : pgettext("a noun", "Deal")),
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
