/** Cards home over time, a line for each racer. */

import { h, svg } from "../site/dom.js";
import { clock } from "../site/format.js";
import { painted } from "./races.js";

/** @import { Race } from "./races.js" */
/** @import { Run } from "./runs.js" */

const CARD_MARKS = [0, 13, 26, 39, 52];
const TIME_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
const MOST_TIME_MARKS = 6;

export class RaceChart {
  #cursor = svg("line", { class: "chart-cursor", y1: 0, y2: "100%" });
  #duration;

  /** @param {Race} race @param {Run[]} runs @param {number} duration @param {(ms: number) => void} seek */
  constructor(race, runs, duration, seek) {
    this.#duration = duration;
    const lines = runs.map((run) =>
      painted(svg("path", { class: "chart-line", d: this.#steps(run) }), race, run.username),
    );
    const plot = svg(
      "svg",
      {
        role: "img",
        "aria-label": "Cards home over time, for each racer. The table above has the results.",
      },
      ...this.#grid(),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...lines),
      this.#cursor,
    );
    /** @param {PointerEvent} event */
    const follow = ({ clientX, buttons }) => {
      const { left, width } = plot.getBoundingClientRect();
      if (buttons) seek(((clientX - left) / width) * duration);
    };
    plot.onpointerdown = plot.onpointermove = follow;
    const legend = race.entrants.map(({ username, name }) =>
      painted(h("span", { class: "racer-name" }, name), race, username),
    );
    this.element = h("figure", { class: "race-chart" }, plot, h("figcaption", {}, ...legend));
  }

  /** @param {number} ms */
  show(ms) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(ms)}%`);
  }

  /** In percent. @param {number} ms */
  #x(ms) {
    return (100 * ms) / this.#duration;
  }

  /** A winner's line stops at the win, and the others run on to the end. @param {Run} run */
  #steps({ home_over_time }) {
    const steps = home_over_time.map(([ms, home]) => `H${this.#x(ms)}V${heightOf(home)}`);
    const hasWon = home_over_time.at(-1)?.[1] === 52;
    return `M0 100${steps.join("")}${hasWon ? "" : "H100"}`;
  }

  #grid() {
    const step =
      1000 * (TIME_STEPS_S.find((s) => this.#duration / s < 1000 * MOST_TIME_MARKS) ?? 3600);
    const times = Array.from({ length: Math.floor(this.#duration / step) + 1 }, (_, i) => i * step);
    return [
      ...CARD_MARKS.flatMap((home) => {
        const y = `${heightOf(home)}%`;
        return [
          svg("line", { x1: 0, x2: "100%", y1: y, y2: y }),
          svg("text", { x: -8, y, dy: 4, "text-anchor": "end" }, String(home)),
        ];
      }),
      ...times.map((ms) =>
        svg(
          "text",
          { x: `${this.#x(ms)}%`, y: "100%", dy: 20, "text-anchor": "middle" },
          clock(ms),
        ),
      ),
    ];
  }
}

/** In percent, from the top. @param {number} home */
const heightOf = (home) => 100 - (100 * home) / 52;
