/** templates/overlay.html, for races and tournaments alike. */

import { Clock } from "../game/clock.js";
import { find, setText } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { Chart } from "./chart.js";
import { durationOf } from "./races.js";
import { rowsIn, Standing, Tile } from "./rows.js";

/** @import { Row } from "./rows.js" */
/**
 * @typedef {object} Scene
 * @property {string} title
 * @property {string} status
 * @property {number | null} remainingMs
 * @property {Row[]} standings
 * @property {Row[]} boards The leader first.
 * @property {number | null} delayS How far the boards are behind.
 * @property {Parameters<Chart["draw"]> | null} chart
 */

/** With more time left than this, a `Clock` does not count down. */
export const LONGEST_CLOCK_MS = 2 * 3600_000;
const MOST_BOARDS = 4;
const PARTS = ["standings", "chart", "boards"];

export class Overlay {
  #chart = new Chart();
  #clock = new Clock(find("#clock"), () => {});
  #showStandings = rowsIn(find("#standings"), () => new Standing());
  #showBoards = rowsIn(find("#boards ul"), () => new Tile());
  #parts = PARTS;

  constructor() {
    const asked = new URLSearchParams(location.search).get("show")?.toLowerCase();
    const chosen = PARTS.filter((part) => asked?.includes(part));
    if (chosen.length) this.#parts = chosen;
    find("#chart").append(this.#chart.element);
  }

  /** @param {Scene} scene */
  show({ title, status, remainingMs, standings, boards, delayS, chart }) {
    setText(find("h1"), title);
    setText(find("#status"), status);
    find("#clock").hidden = remainingMs === null;
    if (remainingMs === null) this.#clock.stop();
    else this.#clock.set({ elapsed_ms: 0, remaining_ms: remainingMs });
    this.#showStandings(standings);
    if (chart) this.#chart.draw(...chart);
    // In a fixed order, so that they do not swap places at each change of lead.
    const leading = boards.slice(0, MOST_BOARDS);
    this.#showBoards(leading.toSorted((a, b) => a.username.localeCompare(b.username)));
    setText(
      find("#delay"),
      delayS ? _("Boards are %(duration)s behind", { duration: durationOf(delayS) }) : "",
    );
    for (const [part, hasContent] of Object.entries({ standings, chart, boards: leading.length }))
      find(`[data-part="${part}"]`).hidden = !hasContent || !this.#parts.includes(part);
  }
}
