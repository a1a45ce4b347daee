/** A finished race's games, replayed side by side on one clock under their chart. */

import { Replay } from "../game/replay.js";
import { loadRecord } from "../game/server-source.js";
import { api } from "../site/api.js";
import { actionButton, emptyState, icon } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { fill, h } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, pgettext } from "../site/i18n.js";
import { Chart } from "./chart.js";
import { inOrder, painted } from "./races.js";
import { turningPoint } from "./turning-point.js";
import { linesOf } from "./watching.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Race } from "./races.js" */
/** @import { Room } from "./room.js" */
/**
 * @typedef {object} Run
 * @property {string} username
 * @property {string | null} game
 * @property {Position} start_position
 * @property {boolean} autoplay
 * @property {{command: string, at_ms: number}[] | null} commands Null for a bot, or a very long game.
 * @property {[number, number][]} home_over_time
 * @property {number | null} forfeited_ms
 */

const SPEEDS = [1, 4, 16];
const SHORTEST_MS = 1000;

/** @param {Element} holder @param {Room} room @param {Run[]} runs */
export function showRuns(holder, room, runs, usernames = firstPair(room, runs), at = 0) {
  const ends = runs.map(
    (run) => run.commands?.at(-1)?.at_ms ?? run.home_over_time.at(-1)?.[0] ?? 0,
  );
  const duration = Math.max(SHORTEST_MS, ...ends);
  const playhead = new Playhead(duration, (ms) => {
    chart.show(ms);
    for (const pane of panes) pane.seek(ms);
  });
  const chart = new Chart((ms) => playhead.stopAt(ms));
  const lines = linesOf(room.race, runs);
  chart.draw(lines, { duration, isOver: true });
  const pair = h("div", { class: "run-pair" });
  fill(holder, h("p", {}, turningPoint(room.race, lines)), chart.element, playhead.element, pair);
  // A game that arrives late can be the longest, so the clock and the chart are made afresh.
  const again = () => {
    playhead.stopAt(playhead.ms);
    for (const pane of panes) pane.destroy();
    const chosen = panes.map(({ choice }) => choice.value);
    showRuns(holder, room, runs, chosen, playhead.ms);
  };
  const offer = (/** @type {Run=} */ run) => offerToFetch(room, runs, run, again);
  const panes = usernames.map((username) => showPane(pair, room.race, runs, username, offer));
  playhead.stopAt(at);
}

/** The viewer against the best of the others, or else the first two. @param {Room} room @param {Run[]} runs */
function firstPair({ race }, runs) {
  const ranked = inOrder(race).map(({ username }) => username);
  const recorded = ranked.filter((username) => runs.some((run) => run.username === username));
  return [...new Set([...recorded.filter((name) => name === race.you), ...recorded])].slice(0, 2);
}

/** Play, pause, speed and a slider. */
class Playhead {
  ms = 0;
  #speed = SPEEDS[1];
  #frame = 0;
  #toggle = h("button", { class: "button small primary", onclick: () => this.#playOrPause() });
  #slider = h("input", { type: "range", min: 0, "aria-label": _("Time in the race") });
  #time = h("span", { class: "playhead-time" });
  #duration;
  #onSeek;

  /** @param {number} duration @param {(ms: number) => void} onSeek */
  constructor(duration, onSeek) {
    this.#duration = duration;
    this.#onSeek = onSeek;
    this.#slider.max = String(duration);
    this.#slider.oninput = () => this.stopAt(this.#slider.valueAsNumber);
    const speed = h("button", { class: "button small", title: _("Speed") }, `${this.#speed}×`);
    speed.onclick = () => {
      this.#speed = SPEEDS[(SPEEDS.indexOf(this.#speed) + 1) % SPEEDS.length];
      speed.textContent = `${this.#speed}×`;
    };
    this.element = h("div", { class: "playhead" }, this.#toggle, this.#slider, this.#time, speed);
  }

  /** @param {number} ms */
  stopAt(ms) {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    fill(this.#toggle, icon("play"), pgettext("a recording", "Play"));
    this.#seek(ms);
  }

  #playOrPause() {
    if (this.#frame) return this.stopAt(this.ms);
    if (this.ms === this.#duration) this.#seek(0);
    fill(this.#toggle, icon("pause"), _("Pause"));
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#frame = requestAnimationFrame(tick);
      // A hidden tab gets no frames; it carries on from where it was left.
      this.#seek(this.ms + Math.min(now - before, 1000) * this.#speed);
      before = now;
      if (this.ms === this.#duration) this.stopAt(this.ms);
    };
    tick();
  }

  /** @param {number} ms */
  #seek(ms) {
    this.ms = Math.max(0, Math.min(ms, this.#duration));
    this.#slider.valueAsNumber = this.ms;
    this.#slider.ariaValueText = this.#time.textContent = clock(this.ms);
    this.#onSeek(this.ms);
  }
}

/**
 * One of the two boards, with a choice of whose game it shows.
 * @param {Element} parent @param {Race} race @param {Run[]} runs @param {string} username
 * @param {(run?: Run) => Node} offer What stands in for a run without its commands.
 */
function showPane(parent, race, runs, username, offer) {
  const options = inOrder(race).map((e) => h("option", { value: e.username }, e.name));
  const choice = h("select", { "aria-label": _("Whose game"), onchange: show }, ...options);
  const link = h("a", { class: "small" }, _("Full replay"));
  const stage = h("div", { class: "run-stage" });
  const pane = h("div", { class: "run" }, h("div", { class: "racer-name" }, choice, link), stage);
  /** @type {Replay | undefined} */
  let replay;
  let now = 0;

  function show() {
    const run = runs.find((other) => other.username === choice.value);
    replay?.destroy();
    replay = undefined;
    painted(pane, race, choice.value);
    Object.assign(link, { hidden: !run?.game, href: `/games/${run?.game}/` });
    fill(stage, !run?.commands && offer(run));
    if (!run?.commands) return;
    const recording = { ...run, commands: run.commands, game: { autoplay: run.autoplay } };
    replay = new Replay(stage, recording, { controls: false });
    replay.seek(now);
  }

  /** @param {number} ms */
  function seek(ms) {
    now = ms;
    replay?.seek(ms);
  }

  choice.value = username;
  parent.append(pane);
  show();
  return { seek, choice, destroy: () => replay?.destroy() };
}

/** A button that fetches the commands that a run came without. @param {Room} room @param {Run[]} runs @param {Run | undefined} run @param {() => void} done */
function offerToFetch(room, runs, run, done) {
  const id = run?.game;
  if (id) {
    const load = actionButton(_("Load the replay"), async () => {
      const { commands } = await loadRecord(id);
      // A ghost's game can go on past the end of this race.
      run.commands = commands.filter(({ at_ms }) => at_ms <= room.race.time_limit_s * 1000);
      done();
    });
    return emptyState("play", _("This game is very long."), load);
  }
  const watch = actionButton(_("Watch it anyway"), async () => {
    const sure = await confirmed({
      title: _("Watch the bot’s game?"),
      text: _("Your later games on this deal will be marked as assisted, and stay off the boards."),
      yes: pgettext("a replay", "Watch"),
      no: _("Cancel"),
    });
    if (!sure) return;
    /** @type {{results: Run[]}} */
    const { results } = await api("POST", room.path("runs"));
    for (const run of runs)
      run.commands ??= results.find((r) => r.username === run.username)?.commands ?? null;
    done();
  });
  return emptyState("eye", _("A bot’s game is a solution, so watching it counts as help."), watch);
}
