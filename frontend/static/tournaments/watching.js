/** For those who are not at the table: the leaders' chart, and the boards that are broadcast. */

import { Chart, hueOf } from "../race/chart.js";
import { noteOnDelay, rowsIn, Tile } from "../race/rows.js";
import { ApiError } from "../site/api.js";
import { errorState, redraw } from "../site/components.js";
import { fill, find, h, setText } from "../site/dom.js";
import { resultTime } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Point } from "../race/chart.js" */
/** @import { Room } from "./room.js" */
/** @typedef {{username: string, name: string, home: number, time_ms: number | null}} Player */
/**
 * @typedef {object} Watching As docs/api.md describes it.
 * @property {number | null} round
 * @property {number | null} clock_ms
 * @property {number} maximum
 * @property {(Player & {home_over_time: Point[], end_ms: number | null})[]} leaders
 * @property {(Player & {board: Position})[]} boards
 */

const TICK_MS = 500;
const POLL_MS = 4000;
/** The overlay lists this many, in their colours. */
export const STANDINGS_SHOWN = 8;

/** The page's copy of the play, kept current by the socket, or by REST while that is down. */
export class Play {
  /** @type {Watching | null} */
  watching = null;
  /** Why there is none. @type {unknown} */
  error = null;
  /** An earlier round, chosen in place of the latest. */
  #round = 0;
  #heardAt = 0;
  /** Each player on show, at the place that gives their colour. @type {(string | null)[]} */
  #colours = [];
  #room;
  #onChange;

  /** @param {Room} room @param {() => void} onChange @param {() => boolean} isWanted */
  constructor(room, onChange, isWanted) {
    this.#room = room;
    this.#onChange = onChange;
    room.on("watching", ({ watching }) =>
      this.#round ? this.load(this.#round) : this.#take(watching),
    );
    setInterval(() => {
      const { phase, round } = room.tournament;
      const isBehind = phase === "running" || !this.watching || this.clockMs !== null;
      if (!room.isLive && !room.refusal && round && isBehind && isWanted()) this.load(this.#round);
    }, POLL_MS);
  }

  /** The round's clock, while it runs. */
  get clockMs() {
    const heard = this.watching?.clock_ms ?? null;
    return heard === null ? null : heard + performance.now() - this.#heardAt;
  }

  /** @param {number} [round] */
  async load(round = this.#round) {
    this.#round = round;
    try {
      const path = this.#room.path("watching") + (round ? `?round=${round}` : "");
      const watching = await this.#room.get(path);
      if (round === this.#round) this.#take(watching);
    } catch (error) {
      // Their next deal has begun, and the table is about to show.
      if (error instanceof ApiError && error.code === "still_playing") return;
      this.error = error;
      this.#onChange();
    }
  }

  /** A player keeps their colour for as long as they are among the leaders. @param {string} username */
  hueOf(username) {
    const colours = this.#colours;
    if (!colours.includes(username)) colours[[...colours, null].indexOf(null)] = username;
    return hueOf(colours.indexOf(username));
  }

  /** @param {"leaders" | "boards"} which @returns {import("../race/rows.js").Row[]} */
  rows(which) {
    /** @type {(Player & {board?: Position})[]} */
    const players = this.watching?.[which] ?? [];
    return players.map(({ username, name, home, time_ms, board }) => ({
      ...{ username, name, home, board, detail: "" },
      hue: this.hueOf(username),
      status: time_ms === null ? "playing" : "won",
      outcome:
        time_ms === null ? ngettext("%(count)s home", "%(count)s home", home) : resultTime(time_ms),
    }));
  }

  /** @returns {Parameters<Chart["draw"]> | null} */
  chart() {
    if (!this.watching?.leaders.length) return null;
    const { leaders, maximum, round } = this.watching;
    const lines = leaders.map(({ username, name, home_over_time, end_ms }) => ({
      ...{ name, points: home_over_time, endMs: end_ms },
      hue: this.hueOf(username),
    }));
    if (this.clockMs !== null) return [lines, { now: this.clockMs }];
    const duration = Math.max(...leaders.map(({ end_ms }) => end_ms ?? 0));
    const headline = round ? undefined : this.#headline();
    return [lines, { duration, maximum, headline, isOver: true }];
  }

  /** An open tournament goes by deals won, which the most cards home need not be. */
  #headline() {
    const { phase, standings } = this.#room.tournament;
    const [first, second] = standings;
    if (!first?.won)
      return phase === "running" ? _("No deal is won yet.") : _("Nobody won a deal.");
    const isShared = second?.rank === first.rank;
    const { name, won } = first;
    if (phase === "running")
      return isShared
        ? ngettext(
            "%(name)s shares the lead, with %(count)s deal won.",
            "%(name)s shares the lead, with %(count)s deals won.",
            won,
            { name },
          )
        : ngettext(
            "%(name)s leads, with %(count)s deal won.",
            "%(name)s leads, with %(count)s deals won.",
            won,
            { name },
          );
    return isShared
      ? ngettext(
          "%(name)s shared first place, with %(count)s deal won.",
          "%(name)s shared first place, with %(count)s deals won.",
          won,
          { name },
        )
      : ngettext(
          "%(name)s came first, with %(count)s deal won.",
          "%(name)s came first, with %(count)s deals won.",
          won,
          { name },
        );
  }

  /** @param {Watching} watching */
  #take(watching) {
    Object.assign(this, { watching, error: null });
    this.#heardAt = performance.now();
    const shown = [
      ...watching.leaders,
      ...watching.boards,
      ...this.#room.tournament.standings.slice(0, STANDINGS_SHOWN),
    ];
    this.#colours = this.#colours.map((name) =>
      shown.some(({ username }) => username === name) ? name : null,
    );
    this.#onChange();
  }
}

/** templates/tournaments/_watching.html. @param {Room} room */
export function showWatching(room) {
  const isShown = () => find(".tournament").dataset.view === "overview" && !document.hidden;
  const play = new Play(room, draw, isShown);
  const chart = new Chart();
  const showTiles = rowsIn(find("#boards"), () => new Tile());
  /** @type {HTMLSelectElement} */
  const rounds = find("#chart-round");
  rounds.onchange = () => play.load(Number(rounds.value));
  find("#live-chart").append(chart.element);

  function draw() {
    const { phase, format, round, broadcast_delay_s: delay } = room.tournament;
    const { watching, error, clockMs } = play;
    const drawing = play.chart();
    const isAwaited = !watching && round > 0 && phase !== "cancelled";
    find("#watching").hidden = !drawing && !isAwaited;
    // After the end, the podium comes first.
    find("#watching").classList.toggle("is-last", phase !== "running");
    if (!isShown()) return;
    const title = watching?.round
      ? _("Round %(round)s: cards home", { round: watching.round })
      : _("Cards home");
    setText(find("#watching-title"), title);
    setText(find("#chart-note"), drawing ? noteOnChart(format, drawing[0].length) : "");
    find("#live-chart").hidden = !!error && !watching;
    redraw(find("#watching-error"), String(error), () => [
      !!error && errorState(error, () => play.load()),
    ]);
    if (drawing) chart.draw(...drawing);

    rounds.hidden = phase !== "finished" || format === "open" || round < 2;
    if (!rounds.hidden && !rounds.length) {
      const option = (/** @type {number} */ n) =>
        h("option", { value: n }, _("Round %(round)s", { round: n }));
      fill(rounds, ...Array.from({ length: round }, (_, i) => option(round - i)));
    }

    const tiles = play.rows("boards");
    showTiles(tiles.toSorted((a, b) => a.username.localeCompare(b.username)));
    find("#boards").hidden = !tiles.length;
    const hasNote = delay && (tiles.length || (clockMs ?? Infinity) < delay * 1000);
    find("#boards-note").hidden = !hasNote;
    if (hasNote)
      setText(find("#boards-note span"), noteOnDelay(delay, clockMs ?? 0, !!tiles.length));
  }
  room.watch(draw);
  document.addEventListener("visibilitychange", draw);
  setInterval(() => play.clockMs === null || draw(), TICK_MS);
}

/** @param {"open" | "rounds"} format @param {number} count */
function noteOnChart(format, count) {
  return format === "open"
    ? ngettext(
        "The leader: cards home over all deals, against their own playing time. The strip shows who had most after the same time.",
        "The leading %(count)s: cards home over all deals, against their own playing time. The strip shows who had most after the same time.",
        count,
      )
    : ngettext(
        "The leader in this round. The strip shows which of them was ahead when.",
        "The leading %(count)s in this round. The strip shows which of them was ahead when.",
        count,
      );
}
