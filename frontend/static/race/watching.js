/** A running race for those who are not at the table: its chart, and the boards that they may see. */

import { find, setText } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { Chart } from "./chart.js";
import { hueIn, seesDelayed } from "./races.js";
import { noteOnDelay, rowsIn, Tile } from "./rows.js";
import { rowOf } from "./standings.js";

/** @import { Line, Point } from "./chart.js" */
/** @import { Race } from "./races.js" */
/** @import { Room } from "./room.js" */
/** @typedef {{username: string, home_over_time: Point[], forfeited_ms: number | null}} Course */

const TICK_MS = 500;
const RETRY_MS = 3000;

/** @param {Race} race @param {Course[]} courses @returns {Line[]} */
export function linesOf(race, courses) {
  return race.entrants.flatMap(({ username, name, status }) => {
    const course = courses.find((other) => other.username === username);
    if (!course) return [];
    const points = course.home_over_time;
    const outMs = status === "disqualified" ? (points.at(-1)?.[0] ?? 0) : course.forfeited_ms;
    return [{ name, hue: hueIn(race, username), points, outMs }];
  });
}

/**
 * The race's lines so far: fetched once, then carried on from the counts that the room hears
 * anyway. So a move costs the server nothing for the chart.
 */
export class LiveLines {
  /** @type {Course[] | null} */
  #courses = null;
  /** What the courses were fetched after. When it changes, the server's own times are needed. */
  #fetchedAfter = "";
  #isFetching = false;
  #room;
  #isWanted;

  /** @param {Room} room @param {() => boolean} isWanted */
  constructor(room, isWanted) {
    this.#room = room;
    this.#isWanted = isWanted;
    room.watch(() => this.#follow());
    room.on("progress", () => this.#follow());
  }

  /** Null until there is one. @returns {Parameters<Chart["draw"]> | null} */
  chart() {
    const { race, clockMs } = this.#room;
    if (!this.#courses) return null;
    const lines = linesOf(race, this.#courses);
    if (race.phase === "running") return [lines, { now: clockMs }];
    const duration = Math.max(
      ...lines.map(({ points, outMs }) => outMs ?? points.at(-1)?.[0] ?? 0),
    );
    return [lines, { duration, isOver: true }];
  }

  #follow() {
    const { race, clockMs, isLive } = this.#room;
    if (!["running", "finished"].includes(race.phase) || !this.#isWanted()) return;
    // While the socket is away moves are missed, so its coming back counts as a change.
    const state = JSON.stringify([isLive, race.entrants.map(({ status }) => status)]);
    if (state !== this.#fetchedAfter && !this.#isFetching) this.#fetch(state);
    if (race.phase !== "running") return;
    for (const { username, home_over_time: points } of this.#courses ?? []) {
      const home = race.entrants.find((entrant) => entrant.username === username)?.home ?? 0;
      const [lastMs, lastHome] = points.at(-1) ?? [0, 0];
      // What was fetched can be a moment ahead of what the room has heard.
      const isNews = home > lastHome || (home < lastHome && clockMs > lastMs + TICK_MS);
      if (isNews) points.push([Math.max(lastMs, clockMs), home]);
    }
  }

  /** @param {string} state */
  async #fetch(state) {
    this.#isFetching = true;
    const answer = await this.#room.get(this.#room.path("chart")).catch(() => null);
    if (answer) [this.#courses, this.#fetchedAfter] = [answer.results, state];
    // Finishes that come close together share one request.
    setTimeout(
      () => {
        this.#isFetching = false;
        this.#follow();
      },
      answer ? TICK_MS : RETRY_MS,
    );
  }
}

/** @param {Room} room */
export function showGallery(room) {
  const gallery = find("#gallery");
  const isShown = () => find(".room").dataset.view === "gallery";
  const showTiles = rowsIn(gallery, () => new Tile());
  const lines = new LiveLines(room, isShown);
  const chart = new Chart();
  find("#live-chart").append(chart.element);

  function update() {
    const { race } = room;
    if (!isShown()) return;
    showTiles(race.entrants.map((entrant) => rowOf(race, entrant)));
    const hasBoards = race.entrants.some(({ board }) => board);
    gallery.classList.toggle("has-boards", hasBoards);
    const note = race.phase === "running" ? noteOnBoards(room, hasBoards) : "";
    find("#boards-note").hidden = !note;
    setText(find("#boards-note span"), note);
    find("#live-chart").hidden = race.phase !== "running";
    const drawing = lines.chart();
    if (drawing) chart.draw(...drawing);
  }
  room.watch(update);
  room.on("progress", update);
  setInterval(() => document.hidden || update(), TICK_MS);
}

/** @param {Room} room @param {boolean} hasBoards */
function noteOnBoards({ race, clockMs }, hasBoards) {
  if (!hasBoards && race.entrants.some(({ wait_s }) => clockMs < wait_s * 1000))
    return _("The boards stay hidden until the head start is over.");
  if (seesDelayed(race)) return noteOnDelay(race.broadcast_delay_s ?? 0, clockMs, hasBoards);
  return hasBoards || !race.rated
    ? ""
    : _("This race is rated, so its boards stay hidden until the end.");
}
