/** What browser storage holds of solo games: those that the server lacks, and the last on the table. */

import { firstState } from "../game/records.js";
import { follow, isWon } from "../game/rules/play.js";
import { ApiError, api } from "../site/api.js";
import { _ } from "../site/i18n.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { toast } from "../site/toast.js";

/** @import { Game, GameRecord } from "../game/records.js" */
/**
 * Browsers hold entries from earlier releases, so neither the key nor the format may change.
 * @typedef {object} OfflineGame
 * @property {string} id
 * @property {string | null} ticket Its player's, or null for a visitor.
 * @property {number} deal
 * @property {number} free_cells
 * @property {boolean} autoplay
 * @property {number} dealt_at By this device's clock.
 * @property {{command: string, at_ms: number}[]} commands
 * @property {boolean} abandoned
 */

const OFFLINE = "offline:";
const REFUSED_KEPT_MS = 365 * 24 * 3600 * 1000;
/** Fewer moves than this are not worth a game of their own. */
const WORTH_RESCUING = 5;
/** As many as one request holds. The server's own limit is the same. */
export const MAX_COMMANDS = 10_000;

/** The server's own ids never have an "o" in them. */
export const newId = () =>
  `o${[...crypto.getRandomValues(new Uint8Array(11))].map((n) => (n % 32).toString(32)).join("")}`;

/** @param {string} id @returns {OfflineGame | null} */
export const offlineGame = (id) => recall(OFFLINE + id);

/** The oldest first. @returns {OfflineGame[]} */
export const offlineGames = () =>
  keysAfter(OFFLINE)
    .flatMap((id) => offlineGame(id) ?? [])
    .sort((a, b) => a.dealt_at - b.dealt_at);

/** @param {OfflineGame} game */
export function keepOffline(game) {
  if (remember(OFFLINE + game.id, game)) return;
  const full = new Error(_("This browser has no room to keep a game, or does not allow it."));
  throw Object.assign(full, { isTemporary: false });
}

/**
 * Keeps a copy, to resume without the server. Never of a game whose cards or number are a secret.
 * @param {GameRecord} record
 */
export function putOnTheTable(record) {
  remember("table", record.game.kind === "solo" ? { record, at: Date.now() } : null);
}

/** That copy, with its clock run on. @returns {GameRecord | null} */
export function lastOnTheTable() {
  const { record, at } = recall("table") ?? {};
  if (record?.game?.status === "playing") record.elapsed_ms += Math.max(0, Date.now() - at);
  return record?.game ? record : null;
}

/**
 * Another device ended or changed a solo game while this one played it without a connection. A
 * win is kept as an offline game, and so is a game that looked untouched from there.
 * @param {string[]} log @param {GameRecord} stands One of the player's who is here now.
 * @param {number} dealt_at @param {number} movedAt
 */
export function rescue(log, stands, dealt_at, movedAt) {
  const { id, kind, imported, deal, free_cells, autoplay, status, version, player } = stands.game;
  if (kind !== "solo" || imported || !deal || status === "won") return;
  const wins = isWon(log.reduce(follow, firstState(stands)).position);
  if (!wins && (version > 0 || log.length < WORTH_RESCUING)) return;
  const { dataset } = document.body;
  const lastMs = Math.max(0, movedAt - dealt_at);
  keepOffline({
    // The same in every tab that comes to this.
    id: `o${[...id.slice(1)].reverse().join("")}`,
    ticket: (dataset.player === player.username && dataset.ticket) || null,
    ...{ deal, free_cells, autoplay, dealt_at, abandoned: false },
    // Only the last move's time is known.
    commands: log.map((command, i) => ({
      command,
      at_ms: Math.round((lastMs * (i + 1)) / log.length),
    })),
  });
  const text = _(
    "Deal %(deal)s was ended somewhere else. Your moves here are kept as an offline game.",
    { deal },
  );
  toast(text, { seconds: 12 });
}

/**
 * Gives one game to the server, which has it from then on.
 * @param {string} id @param {boolean} [inBackground] As for `api`.
 * @returns {Promise<Game | null>} Null if there was nothing to send.
 */
export function sendOffline(id, inBackground = true) {
  const sendIt = () => send(id, inBackground);
  // A visitor's first game makes a guest, and two tabs must not make one each.
  return navigator.locks?.request("freecell:offline", sendIt) ?? sendIt();
}

/** Rejects only if the site cannot take them now. @returns {Promise<Game[]>} */
export async function sendAllOffline() {
  const sent = [];
  const refused = new Set();
  for (const { id, ticket, dealt_at } of offlineGames()) {
    try {
      const game = refused.has(ticket) ? null : await sendOffline(id);
      if (game) sent.push(game);
    } catch (error) {
      if (!(error instanceof ApiError) || error.isTemporary) throw error;
      // Its player has to sign in again, or is suspended.
      if (error.status === 403) refused.add(ticket);
      else if (!offlineGame(id)) toast(error.message, { kind: "error", seconds: 12 });
      if (Date.now() - dealt_at > REFUSED_KEPT_MS) remember(OFFLINE + id, null);
    }
  }
  return sent;
}

/** @param {string} id @param {boolean} inBackground @returns {Promise<Game | null>} */
async function send(id, inBackground) {
  const kept = offlineGame(id);
  if (!kept) return null;
  const { dealt_at, ...game } = kept;
  let answer = null;
  try {
    const body = { ...game, elapsed_ms: Math.max(0, Date.now() - dealt_at) };
    if (game.commands.length || !game.abandoned) {
      // Apart from the game, or a lost answer would leave that with a guest whom nobody is.
      if (!game.ticket) await api("POST", "me/guest/", undefined, { inBackground });
      answer = await api("POST", "games/offline/", body, { inBackground });
    }
  } catch (error) {
    if (!(error instanceof ApiError) || ![400, 409, 422].includes(error.status)) throw error;
    const latest = offlineGame(id);
    remember(OFFLINE + id, null);
    if (error.status !== 409 || !latest) {
      const values = { deal: game.deal, reason: error.message };
      const detail = _("An offline game of deal %(deal)s could not be saved. %(reason)s", values);
      throw new ApiError(error.status, { code: error.code, detail });
    }
    // The server's game of that id has gone another way, so this is a second one.
    const second = { ...latest, id: newId() };
    keepOffline(second);
    return send(second.id, inBackground);
  }
  if (JSON.stringify(offlineGame(id)) !== JSON.stringify(kept))
    return (await send(id, inBackground)) ?? answer;
  remember(OFFLINE + id, null);
  const copy = lastOnTheTable();
  if (answer && copy?.game.id === id) putOnTheTable({ ...copy, game: answer });
  return answer;
}
