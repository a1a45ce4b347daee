/** Puts a game's standing on the win screen. The rest is fetched only after a win. */

/** @type {import("../game/types.js").SoloExtension} */
export const standing = {
  // Offline, the screen is complete without it.
  fillWinScreen: (game, screen) =>
    import("./standing.js").then(
      ({ showStanding }) => showStanding(game.id, screen),
      () => {},
    ),
};
