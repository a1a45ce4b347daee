/** Mounts the page's table on a source that lives in memory, with an extension that listens. */
async (game) => {
  const { mountTable } = await import("/static/game/table.js");
  const { firstState, freshRecord } = await import("/static/game/records.js");
  const { follow, isWon } = await import("/static/game/rules/play.js");
  const { Refusal } = await import("/static/game/rules/rules.js");

  const record = freshRecord(game);
  const seen = { stored: [], hooks: [] };
  const source = {
    record: structuredClone(record),
    load: async () => structuredClone(record),
    async send({ moves }) {
      if (moves.includes("6d")) throw new Refusal("not_now", "Try another card.");
      seen.stored.push(...moves);
      record.commands = seen.stored.map((command) => ({ command, at_ms: 0 }));
      const won = isWon(seen.stored.reduce(follow, firstState(record)).position);
      Object.assign(record.game, { version: seen.stored.length, status: won ? "won" : "playing" });
      return { version: record.game.version, status: record.game.status };
    },
  };

  const table = mountTable(document.querySelector(".card-table"));
  table.use({
    actions: { hint: (table) => table.showNotice(`Moves so far: ${table.play.moves}`) },
    onStart: () => seen.hooks.push("start"),
    onWin: () => seen.hooks.push("win"),
    onEnd: ({ game }) => seen.hooks.push(`end: ${game.status}`),
  });
  table.start(source);
  window.seen = seen;
};
