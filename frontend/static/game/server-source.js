/** A game that the server keeps. Its moves wait in browser storage until they are acknowledged. */

import {
  lastOnTheTable,
  offlineGame,
  putOnTheTable,
  rescue,
  sendAllOffline,
} from "../offline/games.js";
import { ApiError, api } from "../site/api.js";
import { _ } from "../site/i18n.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { Refusal } from "./rules/rules.js";
import { MAX_BATCH, Session } from "./session.js";

/** @import { Game, GameRecord } from "./records.js" */
/** @import { Batch, GameSource } from "./types.js" */

/** Browsers hold entries from earlier releases, so the key and its fields must stay. */
const OUTBOX = "unsaved:";
const OUTBOX_KEPT_MS = 30 * 24 * 3600 * 1000;
/** Statuses that mean "not these moves", where others mean "not now". */
const REFUSED = [400, 409, 422];
const NOT_YOURS = ["not_signed_in", "no_such_game"];

const tabs = new BroadcastChannel("freecell:games");

/** @param {string} id @returns {Promise<GameRecord>} */
export const loadRecord = (id) => api("GET", `games/${id}/record/`);

/** Anyone can load a game that has ended, but only its player may settle its moves. @param {string} id */
async function loadOwn(id) {
  const record = await loadRecord(id);
  if (record.mine) return record;
  throw new ApiError(404, { code: "no_such_game", detail: "" });
}

/**
 * @param {GameRecord} record
 * @param {(batch: Batch) => Promise<any>} [bySocket] Tried first. After null, REST is used.
 * @returns {GameSource}
 */
export function serverSource(record, bySocket) {
  const { id } = record.game;
  /** @type {Batch} */
  let unsent = { version: 0, moves: [] };
  let inFlight = 0;
  /** As this page last read or wrote it. */
  let kept = recall(OUTBOX + id);
  const dealt_at = kept?.dealt_at ?? Date.now() - record.elapsed_ms;
  /** @param {Batch} batch */
  const post = (batch) => api("POST", `games/${id}/moves/`, batch, { keepalive: true });

  /** The game was this browser's, so if it no longer is, the session has ended. @param {unknown} error @returns {never} */
  function explain(error) {
    if (!(error instanceof ApiError && NOT_YOURS.includes(error.code))) throw error;
    const { guest, name } = record.game.player;
    const detail = guest
      ? _("Your session as a guest has ended, so this game cannot be saved. Reload for a new one.")
      : _(
          "You are no longer signed in as %(name)s. Your moves are kept on this device until you are.",
          { name },
        );
    throw new ApiError(error.status, { code: "signed_out", detail });
  }

  /** A batch in flight may or may not have arrived, so there is a request for either case. */
  function sendBeforeLeaving() {
    for (const sent of new Set([0, inFlight])) {
      const moves = unsent.moves.slice(sent, sent + MAX_BATCH);
      if (moves.length) post({ version: unsent.version + sent, moves }).catch(() => {});
    }
  }

  /** @param {Batch} batch @param {object} answer */
  function addToTheCopy({ version, moves }, answer) {
    const copy = record.game.kind === "solo" && lastOnTheTable();
    if (!copy || copy.game.id !== id || copy.commands.length !== version) return;
    copy.commands.push(...moves.map((command) => ({ command, at_ms: copy.elapsed_ms })));
    putOnTheTable({ ...copy, game: { ...copy.game, ...answer } });
  }

  return {
    record,
    async load() {
      const latest = await loadOwn(id).catch(explain);
      if (lastOnTheTable()?.game.id === id) putOnTheTable(latest);
      return latest;
    },
    rescue: (log, stands) => rescue(log, stands, dealt_at, kept?.at ?? Date.now()),
    async send(batch) {
      inFlight = batch.moves.length;
      try {
        const answer = (bySocket && (await bySocket(batch))) ?? (await post(batch));
        addToTheCopy(batch, answer);
        tabs.postMessage({ id, version: answer.version });
        return answer;
      } catch (error) {
        const refused = error instanceof ApiError && REFUSED.includes(error.status);
        if (refused) throw new Refusal(error.code, error.message);
        return explain(error);
      } finally {
        inFlight = 0;
      }
    },
    unsent: kept,
    keep(batch) {
      unsent = batch;
      const entry = batch.moves.length ? { ...batch, dealt_at, at: Date.now() } : null;
      if (remember(OUTBOX + id, entry)) kept = entry;
    },
    keptByAnother() {
      const entry = recall(OUTBOX + id);
      return entry?.at === kept?.at ? null : entry;
    },
    watch(session, signal) {
      const catchUp = () => session.catchUp();
      const shownOrHidden = () => (document.hidden ? session.sync() : catchUp());
      /** @param {MessageEvent} event */
      const fromTab = ({ data }) => data.id === id && session.catchUp(data.version);
      addEventListener("online", catchUp, { signal });
      addEventListener("focus", catchUp, { signal });
      addEventListener("pagehide", sendBeforeLeaving, { signal });
      document.addEventListener("visibilitychange", shownOrHidden, { signal });
      tabs.addEventListener("message", fromTab, { signal });
    },
  };
}

/**
 * Sends the moves and games that earlier pages could not. Do it before dealing, which can end one.
 * @param {string} [except] The id of a game that has a session of its own.
 * @returns {Promise<{won: string[], offline: Game[]}>} The ids of the server's games that this has
 *   won, and the offline games that it now has.
 */
export async function sendLeftovers(except) {
  const unsentMoves = () => keysAfter(OUTBOX).filter((id) => id !== except && !offlineGame(id));
  const tried = unsentMoves();
  const won = await sendMovesOf(tried);
  const offline = await sendAllOffline();
  won.push(...(await sendMovesOf(unsentMoves().filter((id) => !tried.includes(id)))));
  return { won, offline };
}

/** @param {string[]} ids */
async function sendMovesOf(ids) {
  const won = [];
  for (const id of ids) {
    try {
      const record = await loadOwn(id);
      const wasRunning = record.game.status === "playing";
      const unsent = recall(OUTBOX + id);
      const { send, load, rescue } = serverSource(record);
      const session = new Session({ record, send, load, unsent, rescue });
      await session.saved().finally(() => session.close());
      // Another tab may be playing this game, and have stored more moves meanwhile.
      if (recall(OUTBOX + id)?.at === unsent?.at) remember(OUTBOX + id, null);
      if (wasRunning && session.game.status === "won") won.push(id);
    } catch (error) {
      if (!(error instanceof ApiError) || error.isTemporary) throw error;
      // It may belong to an account that has signed out for now.
      if (!(Date.now() - recall(OUTBOX + id)?.at < OUTBOX_KEPT_MS)) remember(OUTBOX + id, null);
    }
  }
  return won;
}
