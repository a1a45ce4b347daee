/** A board that shows any moment of a recorded game. It needs board.css and replay.css. */

import { Board } from "../board/board.js";
import { h } from "../site/dom.js";
import { boardLook, followPreferences } from "../site/preferences.js";
import { replayControls } from "./replay-controls.js";
import { sentHomeSince } from "./rules/play.js";
import { Timeline } from "./timeline.js";

/** @import { Recording } from "./records.js" */

export class Replay {
  /** 0 is the deal, and n the state after the nth command. */
  step = 0;
  ms = 0;
  speed = 1;
  #frame = 0;
  #events = new EventTarget();
  #life = new AbortController();

  /**
   * @param {Element} container The replay fills it, so it needs a height.
   * @param {Recording} recording
   * @param {{controls?: boolean, keys?: boolean}} [options] `keys` takes the page's arrow keys.
   */
  constructor(container, recording, { controls = true, keys = false } = {}) {
    const { signal } = this.#life;
    this.timeline = new Timeline(recording);
    const stage = h("div", { class: "replay-stage" });
    this.element = h("div", { class: "replay felt" }, stage);
    if (controls) this.element.append(replayControls(this, keys ? signal : null));
    container.append(this.element);
    this.board = new Board(stage);
    followPreferences(() => this.board.setLook(boardLook()), signal);
    this.board.show(this.timeline.frames[0].play.position);
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** "step" when the position changes; "time" when the clock moves, starts or stops. @param {"step" | "time"} type @param {() => void} listener */
  on(type, listener) {
    this.#events.addEventListener(type, listener);
  }

  /** Stops at a step. @param {number} step */
  goTo(step) {
    const within = Math.max(0, Math.min(step, this.timeline.last));
    this.pause();
    this.#show(within, this.timeline.frames[within].ms);
  }

  /** Cheap enough to call on every frame. @param {number} ms */
  seek(ms) {
    this.#show(this.timeline.stepAt(ms), Math.max(0, Math.min(ms, this.timeline.duration)));
  }

  /** At the pace it was played, times `speed`. */
  play() {
    if (this.step === this.timeline.last) this.goTo(0);
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#frame = requestAnimationFrame(tick);
      // A hidden tab gets no frames; it carries on from where it was left.
      this.seek(this.ms + Math.min(now - before, 1000) * this.speed);
      before = now;
      if (this.step === this.timeline.last) this.pause();
    };
    this.pause();
    tick();
  }

  pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#events.dispatchEvent(new Event("time"));
  }

  destroy() {
    this.pause();
    this.#life.abort();
    this.board.destroy();
    this.element.remove();
  }

  /** @param {number} step @param {number} ms */
  #show(step, ms) {
    const was = this.step;
    [this.step, this.ms] = [step, ms];
    if (step !== was) {
      const [before, after] = [was, step].map((i) => this.timeline.frames[i].play);
      this.board.show(after.position, {
        sequence: step === was + 1 ? sentHomeSince(before, after) : [],
      });
      this.#events.dispatchEvent(new Event("step"));
    }
    this.#events.dispatchEvent(new Event("time"));
  }
}
