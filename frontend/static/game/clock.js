/** The clock on show. It is set from the server's and never reads the device's date. */

import { clock } from "../site/format.js";
import { pgettext } from "../site/i18n.js";

export class Clock {
  #element;
  #onExpiry;
  #zero = 0;
  #deadline = Infinity;
  #pausedFor = 0;
  /** @type {number | null} */
  #pausedAt = null;
  #tick = 0;

  /** @param {HTMLElement} element @param {() => void} onExpiry */
  constructor(element, onExpiry) {
    this.#element = element;
    this.#onExpiry = onExpiry;
  }

  get expired() {
    return performance.now() >= this.#deadline;
  }

  /** With a time limit, it counts down. @param {{elapsed_ms: number, remaining_ms: number | null}} times */
  set({ elapsed_ms, remaining_ms }) {
    this.#zero = performance.now() - elapsed_ms;
    this.#deadline = performance.now() + (remaining_ms ?? Infinity);
    this.#show();
  }

  reset() {
    this.#pausedFor = 0;
    this.#pausedAt = null;
    this.#deadline = Infinity;
    this.stop(0);
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.#pausedFor += performance.now() - (this.#pausedAt ?? performance.now());
    this.#pausedAt = paused ? performance.now() : null;
    this.#show();
  }

  /** The length of those that are over, and the game's time when the present one began. */
  get pauses() {
    const sinceMs = this.#pausedAt === null ? null : this.#pausedAt - this.#zero;
    return { pastMs: this.#pausedFor, sinceMs };
  }

  set pauses({ pastMs, sinceMs }) {
    this.#pausedFor = pastMs;
    this.#pausedAt = sinceMs === null ? null : this.#zero + sinceMs;
    this.#show();
  }

  /** @param {number | null} [ms] The time to leave on show. */
  stop(ms) {
    clearTimeout(this.#tick);
    if (ms == null) return;
    this.#element.textContent = clock(ms);
    this.#element.classList.remove("is-short");
  }

  #show() {
    clearTimeout(this.#tick);
    const now = performance.now();
    const left = this.#deadline - now;
    const played = (this.#pausedAt ?? now) - this.#zero - this.#pausedFor;
    // A limit of hours, like the daily deal's, is no news: the time played matters more.
    const countsDown = left <= 2 * 3600_000;
    this.#element.textContent = countsDown
      ? pgettext("on the clock", "%(time)s left", { time: clock(left + 999) })
      : clock(played);
    this.#element.classList.toggle("is-short", left < 20_000);
    if (left <= 0) return this.#onExpiry();
    const untilNext = countsDown ? left % 1000 : 1000 - (played % 1000);
    this.#tick = setTimeout(() => this.#show(), Math.max(untilNext, 50));
  }
}
