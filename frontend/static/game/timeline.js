/** A recorded game as a list of frames: the deal, then the state after each command. */

import { firstState } from "./records.js";
import { follow, lineOf } from "./rules/play.js";

/** @import { Recording } from "./records.js" */
/** @typedef {{command: string, ms: number, play: import("./rules/play.js").Play}} Frame */

/** The most that commands which reached the server together are moved apart. */
const BATCH_GAP_MS = 200;
/** The pace of a line that has no times, such as an imported one. */
const UNTIMED_GAP_MS = 800;

export class Timeline {
  /** @type {Frame[]} */
  frames;

  /** @param {Recording} recording */
  constructor(recording) {
    const times = spread(recording.commands.map(({ at_ms }) => at_ms));
    let play = firstState(recording);
    this.frames = [{ command: "", ms: 0, play }];
    recording.commands.forEach(({ command }, i) => {
      play = follow(play, command);
      this.frames.push({ command, ms: times[i], play });
    });
    this.last = this.frames.length - 1;
    this.duration = this.frames[this.last].ms;
  }

  /** The last frame that had happened by then. @param {number} ms */
  stepAt(ms) {
    let [low, high] = [0, this.last];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.frames[middle].ms <= ms) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The moves that stand at the end, without those that were taken back. */
  notation() {
    return lineOf(this.frames[this.last].play)
      .map(({ move }) => move)
      .join(" ");
  }
}

/** A batch has one time. Its last command keeps it, and the others come a little before. @param {number[]} times */
function spread(times) {
  const untimed = times.findLastIndex((ms) => !ms) + 1;
  const spread = times.map((ms, i) => ms + Math.min(i + 1, untimed) * UNTIMED_GAP_MS);
  for (let first = 0, last = 0; first < spread.length; first = ++last) {
    while (spread[last + 1] === spread[first]) last++;
    const room = (spread[first] - (spread[first - 1] ?? 0)) / (last - first + 1);
    for (let i = first; i < last; i++) spread[i] -= (last - i) * Math.min(BATCH_GAP_MS, room);
  }
  return spread;
}
