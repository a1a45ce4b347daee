/** Puts a game's standing on the win screen. The rest is fetched only after a win. */

/** @param {import("../game/table.js").Table} table */
export function standing(table) {
  table.on("end", async () => {
    if (table.game?.status !== "won") return;
    // Offline, the screen is complete without it.
    const loaded = await import("./standing.js").catch(() => null);
    await loaded?.showStanding(table);
  });
}
