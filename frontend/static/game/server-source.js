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

  /** A batch in flight may or may not have arrived, so there is a request for either case. */
  function sendBeforeLeaving() {
    for (const sent of new Set([0, inFlight])) {
      const moves = unsent.moves.slice(sent, sent + MAX_BATCH);
      if (moves.length) post({ version: unsent.version + sent, moves }).catch(() => {});
    }
  }

  return {
    record,
    load: () => loadRecord(id),
    async send(batch) {
      inFlight = batch.moves.length;
      try {
        const answer = (bySocket && (await bySocket(batch))) ?? (await post(batch));
        tabs.postMessage({ id, version: answer.version });
        return answer;
      } catch (error) {
        const refused = error instanceof ApiError && REFUSED.includes(error.status);
        throw refused ? new Refusal(error.code, error.message) : error;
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
 * Sends the moves that earlier pages left unsaved. Do it before dealing, which abandons a game.
 * @param {string} [except] The id of a game that has a session of its own.
 */
export async function sendLeftovers(except) {
  for (const id of keysAfter(OUTBOX).filter((id) => id !== except)) {
    try {
      const session = new Session(serverSource(await loadRecord(id)));
      await session.sync();
      session.close();
      if (session.saving !== "saved")
        throw new Error("Your last game is not saved yet. Check your connection.");
      remember(OUTBOX + id, null);
    } catch (error) {
      if (!(error instanceof ApiError) || error.isTemporary) throw error;
      // It may belong to an account that has signed out for now.
      if (!(Date.now() - recall(OUTBOX + id)?.at < OUTBOX_KEPT_MS)) remember(OUTBOX + id, null);
    }
  }
}
