/** A WebSocket to this site that comes back by itself. */

import { ApiError } from "./api.js";
import { parsed } from "./i18n.js";

const ACK_WITHIN_MS = 2500;
const RETRY_MS = { first: 500, longest: 15_000 };
const PING_MS = 20_000;
/** Close codes that another try would only meet again: forbidden, and not found. */
const FINAL = [4403, 4404];

/**
 * @typedef {object} Listener
 * @property {(message: any) => void} onMessage
 * @property {(code: number) => void} [onClose] A refusal's code is 4000 plus its HTTP status.
 */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Settles what `ask` has sent. @type {((answer: any) => void) | null} */
  #awaitingAck = null;
  #failures = 0;
  #timer = 0;
  #url;
  #listener;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = location.origin.replace("http", "ws") + path;
    this.#listener = listener;
    addEventListener("online", () => this.reopen());
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", ({ persisted }) => persisted && this.reopen());
    this.#open();
  }

  /** Whether it went out. @param {object} message */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * Sends moves, one batch at a time. Resolves to the ack, or to null if the socket fails first:
   * sending the batch again by REST is safe, as it counts as a retry.
   * @param {object} message
   */
  async ask(message) {
    if (!this.send(message)) return null;
    // Dropped, not just passed over, or its late answer would be taken for the next batch's.
    const overdue = setTimeout(() => this.drop(), ACK_WITHIN_MS);
    const answer = await new Promise((resolve) => {
      this.#awaitingAck = resolve;
    });
    clearTimeout(overdue);
    if (answer?.type === "error") throw new ApiError(answer.status, answer);
    return answer;
  }

  /** Starts afresh, as whoever the cookies now say. */
  reopen() {
    this.#hangUp();
    this.#listener.onClose?.(1000);
    this.#open();
  }

  /** Gives the connection up, and tries again after a wait that grows. */
  drop(code = 1006) {
    this.#hangUp();
    this.#listener.onClose?.(code);
    if (FINAL.includes(code)) return;
    const wait = Math.min(RETRY_MS.longest, RETRY_MS.first * 2 ** this.#failures++);
    // Jitter, so that a restarted server does not meet everyone in one instant.
    this.#timer = setTimeout(() => this.#open(), wait * (0.5 + Math.random()));
  }

  #open() {
    const socket = new WebSocket(this.#url);
    socket.onclose = ({ code }) => this.drop(code);
    socket.onmessage = ({ data }) => {
      const message = parsed(data);
      if (message.type !== "error") this.#failures = 0;
      if (message.type === "ack" || message.type === "error") this.#awaitingAck?.(message);
      this.#watchForSilence();
      this.#listener.onMessage(message);
    };
    this.#socket = socket;
    this.#watchForSilence();
  }

  /** A connection can die without closing, as when a phone changes network. */
  #watchForSilence() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.send({ type: "ping" });
      this.#timer = setTimeout(() => this.drop(), PING_MS / 2);
    }, PING_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#awaitingAck?.(null);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
