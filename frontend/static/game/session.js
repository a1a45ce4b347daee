/** A game as this page has played it. Commands apply at once, and go to the source in batches. */

import { afterPaint } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { firstState } from "./records.js";
import { apply, CONTROLS, follow, isWon } from "./rules/play.js";
import { Refusal } from "./rules/rules.js";

/** @import { GameRecord } from "./records.js" */
/** @import { GameSource } from "./types.js" */
/**
 * @typedef {object} Listener
 * @property {() => void} [onStatus] `saving` or `game` has changed.
 * @property {(record: GameRecord) => void} [onRecord] The source's record has been taken in.
 * @property {() => void} [onPlay] Another tab's moves have been taken in.
 * @property {(message: string) => void} [onTrouble]
 */

export const MAX_BATCH = 500;
const RETRY_MS = { first: 500, longest: 8000 };
const OVERDUE_MS = 3000;
const OVERTAKEN = _("This game went on somewhere else. The table has caught up.");

export class Session {
  /** @type {"saved" | "saving" | "unsaved"} */
  saving = "saved";
  /** Why the source takes nothing, where waiting will not help. @type {Error | null} */
  obstacle = null;
  /** Every command, sent or not. @type {string[]} */
  log = [];
  #acknowledged = 0;
  #stale = false;
  /** @type {Promise<void> | null} */
  #running = null;
  #failures = 0;
  /** @type {unknown} */
  #failure = new Error(_("Your moves are not saved yet. Check your connection."));
  #retry = 0;
  #closing = new AbortController();
  #listener;
  #source;

  /** @param {GameSource} source @param {Listener} [listener] */
  constructor(source, listener = {}) {
    this.game = source.record.game;
    this.play = firstState(source.record);
    this.#source = source;
    this.#listener = listener;
    if (this.#take(source.record, restoredLog(source)))
      queueMicrotask(() => this.#listener.onTrouble?.(OVERTAKEN));
    source.watch?.(this, this.#closing.signal);
    if (this.#pending.length) this.sync();
  }

  /** Plays all of the commands or none. @param {string[]} commands */
  push(commands) {
    if (this.#isBehindAnotherTab()) return new Refusal("stale_version", OVERTAKEN);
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

  /** As `sync`, but rejects with the reason if a move is left over. */
  async saved() {
    await this.sync();
    if (this.saving !== "saved") throw this.#failure;
    await this.#source.flush?.();
  }

  /** Takes in what has been played elsewhere. */
  catchUp(version = Infinity) {
    if (version === Infinity) this.#isBehindAnotherTab();
    if (version > this.#acknowledged) this.#stale = this.game.status === "playing";
    return this.sync();
  }

  close() {
    this.#closing.abort();
    this.#listener = {};
    clearTimeout(this.#retry);
  }

  get #pending() {
    return this.log.slice(this.#acknowledged);
  }

  /** It also catches up where it can. Without a server, a move here would overwrite theirs. */
  #isBehindAnotherTab() {
    const theirs = this.game.status === "playing" && this.#source.keptByAnother?.();
    if (!theirs || theirs.version + theirs.moves.length <= this.log.length) return false;
    if (theirs.version > this.log.length) return true;
    const log = [...this.log.slice(0, theirs.version), ...theirs.moves];
    if (this.log.some((command, i) => command !== log[i])) return false;
    this.play = log.slice(this.log.length).reduce(follow, this.play);
    this.log = log;
    this.#store();
    if (this.saving === "saved") this.saving = "saving";
    this.#listener.onPlay?.();
    this.sync();
    return true;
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
      this.obstacle = null;
      this.saving = "saved";
    } catch (error) {
      const lasts = error instanceof Error && "isTemporary" in error && !error.isTemporary;
      this.obstacle = lasts ? error : null;
      this.#failure = error;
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
    const overdue = setTimeout(() => {
      this.saving = "unsaved";
      this.#listener.onStatus?.();
    }, OVERDUE_MS);
    try {
      const answer = await this.#source.send({ version, moves: batch });
      this.#acknowledged = version + batch.length;
      this.#store();
      const whole = "columns" in answer;
      if (whole) Object.assign(this.game, answer);
      // A short answer to the winning move has no time in it.
      this.#stale ||=
        answer.version !== this.#acknowledged || (!whole && answer.status !== "playing");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await this.#refresh({ version, reason: error.message });
    } finally {
      clearTimeout(overdue);
    }
  }

  /** @param {{version: number, reason: string}} [refusal] */
  async #refresh(refusal) {
    const record = await this.#source.load();
    this.#stale = false;
    // With nothing new at the source, the same batch would only be refused again.
    const hopeless = refusal?.version === record.commands.length;
    if (hopeless) this.#source.rescue?.(this.log, record);
    const dropped = this.#take(record, hopeless ? [] : this.log);
    this.#listener.onRecord?.(record);
    if (hopeless) this.#listener.onTrouble?.(refusal.reason);
    else if (dropped) this.#listener.onTrouble?.(OVERTAKEN);
  }

  /**
   * The source's log stands. Ours is kept only where it carries straight on from it.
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
    const isLost = !agree || (ahead && log === theirs);
    if (isLost && hadPending) this.#source.rescue?.(ours, record);
    if (hadPending) this.#store();
    return isLost;
  }

  #store() {
    this.#source.keep?.({ version: this.#acknowledged, moves: this.#pending });
  }
}

/** The log as an earlier page knew it, if that left moves unsent. @param {GameSource} source */
function restoredLog({ record, unsent }) {
  if (!unsent || !(unsent.version <= record.commands.length)) return [];
  try {
    const saved = record.commands.slice(0, unsent.version).map(({ command }) => command);
    const log = [...saved, ...unsent.moves];
    log.reduce(follow, firstState(record));
    return log;
  } catch {
    return [];
  }
}
