/** Puts a game's standing on the win screen. The rest is fetched only after a win. */

import { lazily } from "../site/api.js";

const load = lazily(() => import("./standing.js"));

/** @type {import("../game/types.js").SoloExtension} */
export const standing = {
  // Offline, the screen is complete without it.
  fillWinScreen: (game, screen) =>
    load().then(
      ({ showStanding }) => showStanding(game.id, screen),
      () => {},
    ),
};
