/**
 * The page's one copy of its tournament, kept current by the socket, or by REST while that is down.
 * It draws nothing: the views listen to it.
 */

import { ApiError, api } from "../site/api.js";
import { Socket } from "../site/socket.js";

/**
 * @typedef {object} Result One player's game on one deal.
 * @property {string | null} game
 * @property {"playing" | "won" | "waiting" | "unfinished" | "unplayed" | "voided"} outcome
 * @property {number} time_ms
 * @property {number} moves
 * @property {number} home
 * @property {number | null} place
 * @property {number} points
 */
/**
 * @typedef {object} Totals
 * @property {number | null} rank
 * @property {number} won
 * @property {number} time_ms
 * @property {number} points
 * @property {number} played
 * @property {number | null} out_after
 * @property {{status: string, home: number, time_ms: number | null} | null} latest
 * @property {boolean} left
 * @property {boolean} removed
 * @property {(Result | null)[]} [results]
 */
/** @typedef {import("../site/components.js").Player & Totals} Row */
/**
 * @typedef {object} Tournament As docs/api.md describes it.
 * @property {string} code
 * @property {string} name
 * @property {"scheduled" | "running" | "finished" | "cancelled"} phase
 * @property {"open" | "rounds"} format
 * @property {boolean} knockout
 * @property {number} deal_count
 * @property {number | null} broadcast_delay_s
 * @property {(number | null)[]} deals
 * @property {(number | null)[]} pars
 * @property {number} round
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {number | null} wait_ends_in_ms
 * @property {number | null} places_that_stay
 * @property {number} entrant_count
 * @property {number} pages
 * @property {string} cancel_reason
 * @property {string | null} cancel_code
 * @property {string | null} cancel_note
 * @property {Row[]} standings
 * @property {Row & {game: string | null} | null} entry
 * @property {boolean} may_organise
 * @property {{code: string, detail: string} | null} join_refusal
 */

const POLL_MS = 4000;

export class Room {
  /** Whether the socket is bringing news. Null until it has first opened or failed. @type {boolean | null} */
  isLive = null;
  /** Why the viewer is no longer shown it. */
  refusal = "";
  /** When its clock runs out, on `performance.now()`'s clock. */
  dueAt = Infinity;
  #events = new EventTarget();
  #socket;
  /** @type {RequestInit} */
  #asWhom;

  /** @param {Tournament} tournament @param {{overlay?: boolean}} [options] An overlay is always a visitor. */
  constructor(tournament, { overlay = false } = {}) {
    this.#asWhom = overlay ? { credentials: "omit" } : {};
    this.tournament = tournament;
    this.#take(tournament);
    this.#socket = new Socket(`/ws/tournaments/${tournament.code}/${overlay ? "overlay/" : ""}`, {
      onMessage: (message) => this.#hear(message),
      onClose: () => {
        this.isLive = false;
        this.redraw();
      },
    });
    setInterval(() => {
      const isOver = this.dueAt === Infinity;
      if (!this.isLive && !this.refusal && !isOver) this.refresh();
    }, POLL_MS);
  }

  /** Hears the socket's messages of that type. @param {string} type @param {(message: any) => void} listener */
  on(type, listener) {
    this.#events.addEventListener(type, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** Calls `listener` now, and whenever anything changes. @param {() => void} listener */
  watch(listener) {
    this.on("change", listener);
    listener();
  }

  redraw() {
    this.#events.dispatchEvent(new CustomEvent("change"));
  }

  /** A route under this tournament's address. @param {string} route */
  path(route = "") {
    return `tournaments/${this.tournament.code}/${route && `${route}/`}`;
  }

  /** @param {string} path Under /api/v1/. */
  get(path) {
    return api("GET", path, undefined, this.#asWhom);
  }

  /** Posts to a route that answers with this tournament. @param {string} route @param {object} [body] */
  async act(route, body) {
    await this.#fetch("POST", route, body);
  }

  /** @param {string} [nickname] */
  async join(nickname) {
    await this.act("join", { nickname });
    // A visitor has just become a guest, of whom the open socket knows nothing.
    if (!document.body.dataset.player) location.reload();
  }

  async refresh() {
    try {
      await this.#fetch("GET", "");
    } catch (error) {
      if (error instanceof ApiError && !error.isTemporary) this.refusal = error.message;
      this.redraw();
    }
  }

  /** @param {string} game @param {import("../game/types.js").Batch} batch */
  async sendMoves(game, batch) {
    return this.isLive ? this.#socket.ask({ type: "moves", game, ...batch }) : null;
  }

  /**
   * What the socket brings meanwhile may be newer than the answer, and it would not say so twice.
   * @param {"GET" | "POST"} method @param {string} route @param {object} [body]
   */
  async #fetch(method, route, body) {
    const before = this.tournament;
    const answer = await api(method, `${this.path(route)}?page=1`, body, this.#asWhom);
    if (this.tournament === before || !this.isLive) return this.#take(answer);
    this.tournament.join_refusal = answer.join_refusal;
    this.redraw();
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "tournament") {
      const { type, tournament, ...own } = message;
      this.isLive = true;
      this.#take({ ...this.tournament, ...tournament, ...own });
    } else {
      this.#events.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    }
  }

  /** @param {Tournament} tournament */
  #take(tournament) {
    this.tournament = tournament;
    const { starts_in_ms, wait_ends_in_ms, ends_in_ms } = tournament;
    this.dueAt = performance.now() + (starts_in_ms ?? wait_ends_in_ms ?? ends_in_ms ?? Infinity);
    this.redraw();
  }
}
