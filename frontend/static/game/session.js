/**
 * A game as this page has played it, kept in step with the server. Commands apply at once, wait
 * in browser storage until they are acknowledged, and go out one batch at a time.
 */

import { ApiError, api } from "../site/api.js";
import { afterPaint } from "../site/dom.js";
import { keysAfter, recall, remember } from "../site/storage.js";
import { firstState } from "./records.js";
import { apply, CONTROLS, follow, isWon } from "./rules/play.js";
import { Refusal } from "./rules/rules.js";

/** @import { Game, GameRecord } from "./records.js" */
/**
 * Resolves when the server has the batch. Rejects with an ApiError if it refuses; any other
 * error counts as a lost connection.
 * @typedef {(version: number, moves: string[]) => Promise<Partial<Game>>} Send
 */
/**
 * @typedef {object} Listener
 * @property {() => void} [onStatus] `saving` or `game` has changed.
 * @property {(record: GameRecord) => void} [onRecord] The server's record has been taken in.
 * @property {(message: string) => void} [onTrouble]
 */

const MAX_BATCH = 500;
const RETRY_MS = { first: 500, longest: 8000 };
const OVERDUE_MS = 3000;
const OUTBOX = "unsaved:";
const OUTBOX_KEPT_MS = 30 * 24 * 3600 * 1000;
/** Statuses that mean "not these moves", where others mean "not now". */
const REFUSED = [400, 409, 422];
const OVERTAKEN = "This game went on somewhere else. The table has caught up.";

export class Session {
  /** @type {"saved" | "saving" | "unsaved"} */
  saving = "saved";
  /** Every command, sent or not. @type {string[]} */
  log = [];
  #acknowledged = 0;
  #stale = false;
  /** @type {Promise<void> | null} */
  #running = null;
  #failures = 0;
  #retry = 0;
  #closing = new AbortController();
  #tabs = new BroadcastChannel("freecell:games");
  #inFlight = 0;
  #listener;
  #send;

  /** @param {GameRecord} record @param {Listener & {send?: Send}} [listener] */
  constructor(record, { send, ...listener } = {}) {
    this.game = record.game;
    this.play = firstState(record);
    this.#send = send ?? ((version, moves) => this.#post(version, moves));
    this.#listener = listener;
    if (this.#take(record, restoredLog(record)))
      queueMicrotask(() => this.#listener.onTrouble?.(OVERTAKEN));

    const options = { signal: this.#closing.signal };
    addEventListener("online", () => this.catchUp(), options);
    addEventListener("focus", () => this.catchUp(), options);
    addEventListener("pagehide", () => this.#sendBeforeLeaving(), options);
    document.addEventListener(
      "visibilitychange",
      () => (document.hidden ? this.sync() : this.catchUp()),
      options,
    );
    this.#tabs.onmessage = ({ data: { id, version } }) => {
      if (id === this.game.id && version > this.#acknowledged) this.catchUp();
    };
    if (this.#pending.length) this.sync();
  }

  /** Plays all of the commands or none. @param {string[]} commands */
  push(commands) {
    let play = this.play;
    const spelt = [];
    for (const command of commands) {
      const next = apply(play, command);
      if (next instanceof Refusal) return next;
      spelt.push(CONTROLS.includes(command) ? command : (next.done?.top.move ?? command));
      play = next;
    }
    this.play = play;
    this.log.push(...spelt);
    this.#store();
    if (this.saving === "saved") this.saving = "saving";
    // The frame comes first, except for the move that stops the clock.
    if (isWon(play.position)) this.sync();
    else if (!this.#failures) afterPaint(() => this.sync());
    return null;
  }

  /** Tries now to send what is waiting. Settles when that has worked or failed: see `saving`. */
  sync() {
    this.#running ??= this.#run();
    return this.#running;
  }

  /** Takes in what has been played elsewhere. */
  catchUp() {
    this.#stale = this.game.status === "playing";
    return this.sync();
  }

  /** What is still unsaved stays in storage for `sendLeftovers`. */
  close() {
    this.#closing.abort();
    this.#tabs.close();
    this.#listener = {};
    clearTimeout(this.#retry);
  }

  get #pending() {
    return this.log.slice(this.#acknowledged);
  }

  async #run() {
    clearTimeout(this.#retry);
    // Yields, so that `#running` is set before anything below can clear it.
    await null;
    try {
      while (!this.#closing.signal.aborted && (this.#stale || this.#pending.length)) {
        await (this.#pending.length ? this.#sendBatch() : this.#refresh());
      }
      this.#failures = 0;
      this.saving = "saved";
    } catch (error) {
      if (error instanceof ApiError && !error.isTemporary)
        this.#listener.onTrouble?.(error.message);
      this.saving = this.#pending.length ? "unsaved" : "saved";
      const wait = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.#failures++);
      const again = () => this.#closing.signal.aborted || this.sync();
      this.#retry = setTimeout(again, wait * (0.5 + Math.random()));
    }
    this.#running = null;
    this.#listener.onStatus?.();
  }

  async #sendBatch() {
    const [version, batch] = [this.#acknowledged, this.#pending.slice(0, MAX_BATCH)];
    this.#inFlight = batch.length;
    const overdue = setTimeout(() => {
      this.saving = "unsaved";
      this.#listener.onStatus?.();
    }, OVERDUE_MS);
    try {
      const answer = await this.#send(version, batch);
      this.#acknowledged = version + batch.length;
      this.#store();
      const whole = "columns" in answer;
      if (whole) Object.assign(this.game, answer);
      // A socket's answer to the winning move has no time in it.
      this.#stale ||=
        answer.version !== this.#acknowledged || (!whole && answer.status !== "playing");
      if (!this.#closing.signal.aborted)
        this.#tabs.postMessage({ id: this.game.id, version: this.#acknowledged });
    } catch (error) {
      if (!(error instanceof ApiError && REFUSED.includes(error.status))) throw error;
      await this.#refresh({ version, reason: error.message });
    } finally {
      this.#inFlight = 0;
      clearTimeout(overdue);
    }
  }

  /** @param {{version: number, reason: string}} [refusal] */
  async #refresh(refusal) {
    /** @type {GameRecord} */
    const record = await api("GET", `games/${this.game.id}/record/`);
    this.#stale = false;
    // With nothing new on the server, the same batch would only be refused again.
    const hopeless = refusal?.version === record.commands.length;
    const dropped = this.#take(record, hopeless ? [] : this.log);
    this.#listener.onRecord?.(record);
    if (hopeless) this.#listener.onTrouble?.(refusal.reason);
    else if (dropped) this.#listener.onTrouble?.(OVERTAKEN);
  }

  /**
   * The server's log stands. Ours is kept only where it carries straight on from it.
   * @param {GameRecord} record @param {string[]} ours
   * @returns {boolean} Whether any of ours was lost.
   */
  #take(record, ours) {
    const theirs = record.commands.map(({ command }) => command);
    const agree = theirs.every((command, i) => i >= ours.length || command === ours[i]);
    const ahead = ours.length > theirs.length;
    const log = agree && ahead && record.game.status === "playing" ? ours : theirs;
    if (log.join() !== this.log.join()) this.play = log.reduce(follow, firstState(record));
    const hadPending = ours.length > this.#acknowledged || this.#pending.length;
    this.game = record.game;
    this.log = log;
    this.#acknowledged = theirs.length;
    if (this.#pending.length && this.saving === "saved") this.saving = "saving";
    if (hadPending) this.#store();
    return !agree || (ahead && log === theirs);
  }

  #store() {
    const outbox = { version: this.#acknowledged, moves: this.#pending, at: Date.now() };
    remember(OUTBOX + this.game.id, outbox.moves.length ? outbox : null);
  }

  /** @param {number} version @param {string[]} moves */
  #post(version, moves) {
    return api("POST", `games/${this.game.id}/moves/`, { version, moves }, { keepalive: true });
  }

  /** A batch in flight may or may not have arrived, so there is a request for either case. */
  #sendBeforeLeaving() {
    for (const version of new Set([this.#acknowledged, this.#acknowledged + this.#inFlight])) {
      const moves = this.log.slice(version, version + MAX_BATCH);
      if (moves.length) this.#post(version, moves).catch(() => {});
    }
  }
}

/** The log as this browser last knew it, if it left moves unsaved. @param {GameRecord} record */
function restoredLog(record) {
  const outbox = recall(OUTBOX + record.game.id);
  if (!outbox || !(outbox.version <= record.commands.length)) return [];
  try {
    const saved = record.commands.slice(0, outbox.version).map(({ command }) => command);
    /** @type {string[]} */
    const log = [...saved, ...outbox.moves];
    log.reduce(follow, firstState(record));
    return log;
  } catch {
    return [];
  }
}

/**
 * Sends the moves that earlier pages left unsaved. Do it before dealing, which abandons a game.
 * @param {string} [except] The id of a game that has a session of its own.
 */
export async function sendLeftovers(except) {
  for (const id of keysAfter(OUTBOX).filter((id) => id !== except)) {
    try {
      const session = new Session(await api("GET", `games/${id}/record/`));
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
