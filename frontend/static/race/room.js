/**
 * The page's one copy of its race, kept current by the socket, or by REST while that is down.
 * It draws nothing: the views listen to it.
 */

import { api } from "../site/api.js";
import { Socket } from "../site/socket.js";
import { namePacers, seatIn } from "./races.js";

/** @import { Progress, Race } from "./races.js" */
/**
 * race: anything about it has changed. progress: only counts and boards have. link: `isLive` or
 * `refusal` has. game, chat, chat_changed: the socket's messages of those names.
 * @typedef {"race" | "progress" | "link" | "game" | "chat" | "chat_changed"} RoomEvent
 */

const POLL_MS = 2500;
/** How long the socket has to bring a start or an end that is due, before REST is asked. */
const NEWS_DUE_MS = 600;

export class Room {
  /** Whether the socket is bringing news. */
  isLive = false;
  /** Why the viewer is not let in, such as a full gallery. */
  refusal = "";
  /** On `performance.now()`'s clock, so that the device's date plays no part. */
  startsAt = Infinity;
  endsAt = Infinity;
  waitEndsAt = Infinity;
  #events = new EventTarget();
  #lastError = "";
  #poll = 0;
  #socket;
  /** @type {RequestInit} */
  #asWhom;

  /** @param {Race} race @param {{overlay?: boolean}} [options] An overlay is always a visitor. */
  constructor(race, { overlay = false } = {}) {
    this.race = race;
    this.#asWhom = overlay ? { credentials: "omit" } : {};
    this.#take(race);
    this.#socket = new Socket(`/ws/races/${race.code}/${overlay ? "overlay/" : ""}`, {
      onMessage: (message) => this.#hear(message),
      onClose: (code) => this.#lose(code),
    });
  }

  /** @param {RoomEvent} type @param {(message: any) => void} listener */
  on(type, listener) {
    this.#events.addEventListener(type, (event) =>
      listener(/** @type {CustomEvent} */ (event).detail),
    );
  }

  /** Calls `listener` now, and whenever the race changes. @param {() => void} listener */
  watch(listener) {
    this.on("race", listener);
    listener();
  }

  /** Has every view draw itself again, for a change that is the page's own. */
  redraw() {
    this.#emit("race");
  }

  /** A route under this race's address. @param {string} route */
  path(route = "") {
    return `races/${this.race.code}/${route && `${route}/`}`;
  }

  /** The race's clock, while it runs. */
  get clockMs() {
    const limit = this.race.time_limit_s * 1000;
    return Math.max(0, Math.min(limit, limit - (this.endsAt - performance.now())));
  }

  /** When the viewer gets their cards, or for a spectator the start. */
  get dealsAt() {
    const wait = (seatIn(this.race)?.wait_s ?? 0) * 1000;
    // A page opened after the start can tell when that was only from the end.
    return wait ? this.endsAt - this.race.time_limit_s * 1000 + wait : this.startsAt;
  }

  /** @param {string} path Under /api/v1/. */
  get(path) {
    return api("GET", path, undefined, this.#asWhom);
  }

  /** Posts to a route that answers with this race. @param {string} route @param {object} [body] */
  async act(route, body) {
    this.#take(await api("POST", this.path(route), body));
  }

  /** @param {object} terms */
  async changeTerms(terms) {
    this.#take(await api("PATCH", this.path(), terms));
  }

  /** @param {string} [nickname] */
  async join(nickname) {
    await this.act("join", { nickname });
    // A visitor has just become a guest, of whom the open socket knows nothing.
    this.#socket.reopen();
  }

  /** @param {import("../game/types.js").Batch} batch */
  async sendMoves(batch) {
    return this.isLive ? this.#socket.ask({ type: "moves", ...batch }) : null;
  }

  /** @param {any} message */
  #hear(message) {
    if (message.type === "race") {
      if (!this.isLive) this.#setLink(true, "");
      this.#take(message.race);
    } else if (message.type === "progress") {
      this.#advance(message.entrants);
      this.#emit("progress");
    } else if (message.type === "boards") {
      for (const { username, board } of message.entrants)
        Object.assign(this.race.entrants.find((e) => e.username === username) ?? {}, { board });
      this.#emit("progress");
    } else if (message.type === "ack" || message.type === "error") {
      this.#lastError = message.detail ?? "";
    } else {
      this.#emit(message.type, message);
    }
  }

  /** @param {number} code */
  #lose(code) {
    const wasLive = this.isLive;
    this.#setLink(false, [4403, 4404, 4409].includes(code) ? this.#lastError : "");
    if (wasLive) this.#planPoll();
  }

  /** @param {boolean} isLive @param {string} refusal */
  #setLink(isLive, refusal) {
    Object.assign(this, { isLive, refusal });
    this.#emit("link");
  }

  /** REST and the socket can overtake each other, so nothing older is taken. @param {Race} race */
  #take(race) {
    if (race.version >= this.race.version) {
      const known = this.race.entrants;
      namePacers(race);
      this.race = race;
      this.#advance(known);
      // Delay only ever makes an instant seem later, so the earliest estimate is the best.
      const now = performance.now();
      this.startsAt = Math.min(this.startsAt, now + (race.starts_in_ms ?? Infinity));
      this.endsAt = Math.min(this.endsAt, now + (race.ends_in_ms ?? Infinity));
      this.waitEndsAt = now + (race.wait_ends_in_ms ?? Infinity);
      this.#emit("race");
    }
    this.#planPoll();
  }

  /** @param {Progress[]} news */
  #advance(news) {
    for (const { username, version, home, moves, board } of news) {
      const entrant = this.race.entrants.find((seat) => seat.username === username);
      if (entrant && version > entrant.version)
        Object.assign(entrant, { version, home, moves }, board && { board });
    }
  }

  #planPoll() {
    clearTimeout(this.#poll);
    const { phase } = this.race;
    const running = seatIn(this.race)?.status === "waiting" ? this.dealsAt : this.endsAt;
    const due = { countdown: this.startsAt, running }[/** @type {string} */ (phase)];
    const untilDue = Math.max(0, (due ?? Infinity) - performance.now());
    const wait = this.isLive
      ? untilDue + NEWS_DUE_MS
      : Math.min(untilDue || Infinity, POLL_MS * (0.75 + Math.random() / 2));
    if (wait === Infinity) return;
    this.#poll = setTimeout(async () => {
      const race = !this.refusal && (await this.get(this.path()).catch(() => null));
      if (race) this.#take(race);
      else this.#planPoll();
    }, wait);
  }

  /** @param {RoomEvent} type @param {unknown} [detail] */
  #emit(type, detail) {
    this.#events.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
