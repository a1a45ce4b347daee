/** Games that the server does not have yet. Each waits in browser storage until it has been sent. */

import { ApiError, api } from "../site/api.js";
import { _ } from "../site/i18n.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { toast } from "../site/toast.js";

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
  if (!remember(OFFLINE + game.id, game))
    throw new Error(_("This browser has no room to keep a game, or does not allow it."));
}

/**
 * Gives one game to the server, which has it from then on.
 * @param {string} id
 * @returns {Promise<import("../game/records.js").Game | null>} Null if there was nothing to send.
 */
export function sendOffline(id) {
  // A visitor's first game makes a guest, and two tabs must not make one each.
  return navigator.locks?.request("freecell:offline", () => send(id)) ?? send(id);
}

/** Rejects only if the site cannot take them now. @returns {Promise<import("../game/records.js").Game[]>} */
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

/** @param {string} id @returns {Promise<import("../game/records.js").Game | null>} */
async function send(id) {
  const kept = offlineGame(id);
  if (!kept) return null;
  const { dealt_at, ...game } = kept;
  let answer = null;
  try {
    const body = { ...game, elapsed_ms: Math.max(0, Date.now() - dealt_at) };
    if (game.commands.length || !game.abandoned)
      answer = await api("POST", "games/offline/", body, { inBackground: true });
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
    return send(second.id);
  }
  if (JSON.stringify(offlineGame(id)) !== JSON.stringify(kept)) return (await send(id)) ?? answer;
  remember(OFFLINE + id, null);
  return answer;
}
