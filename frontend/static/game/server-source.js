/** A game that the server keeps. Its moves wait in browser storage until they are acknowledged. */

import { ApiError, api } from "../site/api.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { Refusal } from "./rules/rules.js";
import { MAX_BATCH, Session } from "./session.js";

/** @import { GameRecord } from "./records.js" */
/** @import { Batch, GameSource } from "./types.js" */

/** Browsers hold entries from earlier releases, so neither the key nor the format may change. */
const OUTBOX = "unsaved:";
const OUTBOX_KEPT_MS = 30 * 24 * 3600 * 1000;
/** Statuses that mean "not these moves", where others mean "not now". */
const REFUSED = [400, 409, 422];
const NOT_YOURS = ["not_signed_in", "no_such_game"];

const tabs = new BroadcastChannel("freecell:games");

/** @param {string} id @returns {Promise<GameRecord>} */
export const loadRecord = (id) => api("GET", `games/${id}/record/`);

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
  /** @param {Batch} batch */
  const post = (batch) => api("POST", `games/${id}/moves/`, batch, { keepalive: true });

  /** The game was this browser's, so if it no longer is, the session has ended. @param {unknown} error @returns {never} */
  function explain(error) {
    if (!(error instanceof ApiError && NOT_YOURS.includes(error.code))) throw error;
    const { guest, name } = record.game.player;
    const detail = guest
      ? "Your session as a guest has ended, so this game cannot be saved. Reload for a new one."
      : `You are no longer signed in as ${name}. Your moves are kept on this device until you are.`;
    throw new ApiError(error.status, { code: "signed_out", detail });
  }

  /** A batch in flight may or may not have arrived, so there is a request for either case. */
  function sendBeforeLeaving() {
    for (const sent of new Set([0, inFlight])) {
      const moves = unsent.moves.slice(sent, sent + MAX_BATCH);
      if (moves.length) post({ version: unsent.version + sent, moves }).catch(() => {});
    }
  }

  return {
    record,
    load: () => loadRecord(id).catch(explain),
    async send(batch) {
      inFlight = batch.moves.length;
      try {
        const answer = (bySocket && (await bySocket(batch))) ?? (await post(batch));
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
    unsent: recall(OUTBOX + id),
    keep(batch) {
      unsent = batch;
      remember(OUTBOX + id, batch.moves.length ? { ...batch, at: Date.now() } : null);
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
 * Sends the moves that earlier pages left unsaved. Do it before dealing, which can end a game.
 * @param {string} [except] The id of a game that has a session of its own.
 * @returns {Promise<string[]>} The ids of the games that this has won.
 */
export async function sendLeftovers(except) {
  const won = [];
  for (const id of keysAfter(OUTBOX).filter((id) => id !== except)) {
    try {
      const record = await loadRecord(id);
      const wasRunning = record.game.status === "playing";
      const unsent = recall(OUTBOX + id);
      const { send, load } = serverSource(record);
      const session = new Session({ record, send, load, unsent });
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
