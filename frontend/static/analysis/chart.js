/** The moves wasted so far, drawn along the game. A step up is a move that cost something. */

import { h, svg } from "../site/dom.js";
import { _, number } from "../site/i18n.js";
import { faultAt, summary } from "./review.js";

/** @import { Review } from "./review.js" */

/** In percent of the height, from the top. */
const [CEILING, FLOOR] = [14, 94];
const LEAST_SCALE = 8;

export class Chart {
  #cursor = svg("line", { class: "chart-cursor", y1: 0, y2: "100%" });
  #reading = h("span", {});
  /** @type {number[]} */
  #wasted = [];
  #review;

  /** @param {Review} review @param {(step: number) => void} goTo */
  constructor(review, goTo) {
    this.#review = review;
    for (const point of review.points.slice(0, (review.last_winnable ?? 0) + 1))
      this.#wasted.push((this.#wasted.at(-1) ?? 0) + (point.wasted ?? 0));

    const plot = h("div", { class: "chart-plot", role: "img", "aria-label": summary(review) });
    plot.append(svg("svg", {}, ...this.#lostPart(), this.#curve(), this.#cursor, ...this.#dots()));
    /** @param {PointerEvent} event */
    const seek = ({ clientX, buttons }) => {
      const { left, width } = plot.getBoundingClientRect();
      if (buttons) goTo(Math.round(((clientX - left) / width) * (review.points.length - 1)));
    };
    plot.onpointerdown = plot.onpointermove = seek;
    const caption = h("figcaption", {}, h("strong", {}, _("Moves wasted")), this.#reading);
    this.element = h("figure", { class: "review-chart" }, caption, plot);
  }

  /** @param {number} step */
  show(step) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(step)}%`);
    const { moves, remaining } = this.#review.points[step];
    this.#reading.textContent =
      remaining === null
        ? _("No win from here")
        : _("%(wasted)s so far · on course for %(total)s", {
            wasted: number(this.#wasted[step]),
            total: number(moves + remaining),
          });
  }

  /** @param {number} step */
  #x(step) {
    return (100 * step) / Math.max(1, this.#review.points.length - 1);
  }

  /** @param {number} step */
  #y(step) {
    const wasted = this.#wasted[Math.min(step, this.#wasted.length - 1)];
    return FLOOR - ((FLOOR - CEILING) * wasted) / Math.max(LEAST_SCALE, this.#review.wasted);
  }

  #curve() {
    const line = `M${this.#wasted.map((_wasted, step) => `${this.#x(step)} ${this.#y(step)}`).join("L")}`;
    return svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "chart-area", d: `${line}V100H0Z` }),
      svg("path", { class: "chart-line", d: line }),
    );
  }

  #lostPart() {
    const { verdict, last_winnable } = this.#review;
    const from = this.#x(last_winnable ?? 0);
    const size = { x: `${from}%`, width: `${100 - from}%`, height: "100%" };
    return verdict === "lost" ? [svg("rect", { class: "chart-lost", ...size })] : [];
  }

  #dots() {
    return [...this.#review.points.keys()].flatMap((step) => {
      const fault = faultAt(this.#review, step);
      const place = { cx: `${this.#x(step)}%`, cy: `${this.#y(step)}%`, r: 4.5 };
      return fault ? svg("circle", { class: `is-${fault}`, ...place }) : [];
    });
  }
}
