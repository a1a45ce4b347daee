/** A game that the server keeps. Its moves wait in browser storage until they are acknowledged. */

import { keepOffline, offlineGame, sendAllOffline } from "../offline/games.js";
import { ApiError, api } from "../site/api.js";
import { _ } from "../site/i18n.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { toast } from "../site/toast.js";
import { firstState } from "./records.js";
import { follow, isWon } from "./rules/play.js";
import { Refusal } from "./rules/rules.js";
import { MAX_BATCH, Session } from "./session.js";

/** @import { Game, GameRecord } from "./records.js" */
/** @import { Batch, GameSource } from "./types.js" */

/** Browsers hold entries from earlier releases, so neither the key nor the format may change. */
const OUTBOX = "unsaved:";
const OUTBOX_KEPT_MS = 30 * 24 * 3600 * 1000;
/** Statuses that mean "not these moves", where others mean "not now". */
const REFUSED = [400, 409, 422];
const NOT_YOURS = ["not_signed_in", "no_such_game"];
/** Fewer moves than this are not worth a game of their own. */
const WORTH_RESCUING = 5;

const tabs = new BroadcastChannel("freecell:games");

/** @param {string} id @returns {Promise<GameRecord>} */
export const loadRecord = (id) => api("GET", `games/${id}/record/`);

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
  if (record?.game.status === "playing") record.elapsed_ms += Math.max(0, Date.now() - at);
  return record ?? null;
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
      const latest = await loadRecord(id).catch(explain);
      if (lastOnTheTable()?.game.id === id) putOnTheTable(latest);
      return latest;
    },
    rescue,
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
 * Another device ended or changed a solo game while this one played it without a connection. A
 * win is kept as an offline game, and so is a game that looked untouched from there.
 * @param {string[]} log @param {GameRecord} stands
 */
function rescue(log, stands) {
  const { id, kind, imported, deal, free_cells, autoplay, status, version, player } = stands.game;
  if (kind !== "solo" || imported || !deal || status === "won") return;
  const wins = isWon(log.reduce(follow, firstState(stands)).position);
  if (!wins && (version > 0 || log.length < WORTH_RESCUING)) return;
  const { dataset } = document.body;
  keepOffline({
    // The same in every tab that comes to this.
    id: `o${[...id.slice(1)].reverse().join("")}`,
    ticket: (dataset.player === player.username && dataset.ticket) || null,
    ...{ deal, free_cells, autoplay, abandoned: false },
    dealt_at: Date.now() - stands.elapsed_ms,
    commands: log.map((command) => ({ command, at_ms: stands.elapsed_ms })),
  });
  const text = _(
    "Deal %(deal)s was ended somewhere else. Your moves here are kept as an offline game.",
    { deal },
  );
  toast(text, { seconds: 12 });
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
      const record = await loadRecord(id);
      const wasRunning = record.game.status === "playing";
      const unsent = recall(OUTBOX + id);
      const { send, load } = serverSource(record);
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
