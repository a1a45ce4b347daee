/** The solo table without the server: dealing, resuming, and a game source in browser storage. */

import { columnsOf, randomDeal } from "../game/rules/deals.js";
import { begin, follow, isWon, opening } from "../game/rules/play.js";
import { Refusal } from "../game/rules/rules.js";
import { serverSource } from "../game/server-source.js";
import { _ } from "../site/i18n.js";
import {
  keepOffline,
  lastOnTheTable,
  MAX_COMMANDS,
  newId,
  offlineGame,
  offlineGames,
  putOnTheTable,
  sendOffline,
} from "./games.js";

/** @import { GameRecord } from "../game/records.js" */
/** @import { GameOptions, GameSource } from "../game/types.js" */
/** @import { OfflineGame } from "./games.js" */

const { player = "", ticket = null } = document.body.dataset;

/** A visitor's go to whoever sends them. @param {OfflineGame} game */
const isOurs = (game) => game.ticket === null || game.ticket === ticket;

/** The game that this page's player has left unfinished on this device, if the server lacks it. */
export function runningOffline() {
  for (const game of offlineGames().reverse()) {
    try {
      const record = isOurs(game) && !game.abandoned && recordOf(game);
      if (record && record.game.status === "playing") return record;
    } catch {
      // It is spoilt. The server will refuse it, and say why.
    }
  }
  return null;
}

/**
 * The game that fits an address, of those that this device knows.
 * @param {{id?: string, deal?: number | null}} wanted
 * @param {boolean} serversToo Whether a copy of the server's game may stand in for it.
 */
export function resume({ id, deal }, serversToo) {
  /** @param {GameRecord | null} record */
  const fits = (record) => (id ? record?.game.id === id : !deal || record?.game.deal === deal);
  const own = runningOffline();
  if (own && fits(own)) return offlineSource(own);
  const copy = serversToo && lastOnTheTable();
  const isOpen = copy && (id || copy.game.status === "playing") && (!deal || !copy.game.imported);
  return isOpen && fits(copy) ? (copy.game.offline ? offlineSource : serverSource)(copy) : null;
}

/** In place of `runningOffline`, which is given up. @param {GameOptions} options */
export function dealOffline({ deal, pool, free_cells = 4, autoplay }) {
  const last = offlineGame(runningOffline()?.game.id ?? "");
  if (Number(deal) >= 2 ** 33) throw new Error(_("Deals are numbered from 1 to 8,589,934,591."));
  const game = {
    id: newId(),
    ticket,
    deal: Number(deal) || randomDeal(pool),
    free_cells: Number(free_cells),
    autoplay: Boolean(autoplay),
    dealt_at: Date.now(),
    commands: [],
    abandoned: false,
  };
  keepOffline(game);
  if (last) keepOffline({ ...last, abandoned: true });
  return offlineSource(recordOf(game));
}

/** Once any page has sent the game, it is the server's. @param {GameRecord} record @returns {GameSource} */
function offlineSource(record) {
  const { id } = record.game;
  const server = serverSource(record);
  return {
    ...server,
    flush: () => sendOffline(id, false),
    async load() {
      const game = offlineGame(id);
      return game ? recordOf(game) : server.load();
    },
    async send({ version, moves }) {
      const game = offlineGame(id);
      if (!game) return server.send({ version, moves });
      if (game.abandoned || game.commands.length !== version)
        throw new Refusal("game_over", _("This game is over."));
      if (version + moves.length > MAX_COMMANDS)
        throw new Refusal(
          "too_many_commands",
          _("This game is too long to keep. Start a new one."),
        );
      const at_ms = Math.max(Date.now() - game.dealt_at, game.commands.at(-1)?.at_ms ?? 0);
      game.commands.push(...moves.map((command) => ({ command, at_ms })));
      keepOffline(game);
      const record = recordOf(game);
      putOnTheTable(record);
      return record.game;
    },
  };
}

/** As the server would describe it. @param {OfflineGame} game @returns {GameRecord} */
function recordOf({ id, deal, free_cells, autoplay, dealt_at, commands, abandoned }) {
  const start = opening(columnsOf(deal), free_cells);
  const play = commands.map(({ command }) => command).reduce(follow, begin(start, autoplay));
  const time_ms = isWon(play.position) ? commands[commands.length - 1].at_ms : null;
  return {
    game: {
      ...play.position,
      ...{ id, deal, free_cells, autoplay, time_ms, moves: play.moves, version: commands.length },
      ...{ allow_undo: true, assisted: false, imported: false, offline: true, kind: "solo" },
      status: time_ms !== null ? "won" : abandoned ? "abandoned" : "playing",
      player: {
        username: player,
        name: player,
        guest: !player || "guest" in document.body.dataset,
      },
    },
    start_position: start,
    commands,
    elapsed_ms: time_ms ?? Math.max(0, Date.now() - dealt_at),
    remaining_ms: null,
  };
}
