/** Cards home over time: a line for each player, and under them a strip of who led when. */

import { redraw } from "../site/components.js";
import { fill, h, svg } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";

/** @typedef {[ms: number, home: number]} Point */
/**
 * @typedef {object} Line
 * @property {string} name
 * @property {number} hue
 * @property {Point[]} points At each change.
 * @property {number | null} [endMs] Where it stops. Else at the maximum, or it runs on.
 * @property {number | null} [outMs] Where it stops, and can lead no longer.
 */
/**
 * @typedef {object} Axes
 * @property {number} [now] Of a live chart, which leaves room to grow.
 * @property {number} [duration] Of one that is drawn to its right edge.
 * @property {number} [maximum]
 * @property {boolean} [isOver]
 * @property {string} [headline] In place of who leads by these lines.
 */
/** @typedef {{line: Line | null, from: number}} Lead */

const TIME_STEPS_S = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600];
const MOST_TIME_MARKS = 6;
const SHORTEST_MS = 1000;
/** A live chart starts this wide, and grows by half when it is full. */
const FIRST_MS = 40_000;
/** Most cards go home at the very end, so its height starts low too, and doubles. */
const FIRST_CARDS = 16;

/** Steps of the golden angle keep any number of hues apart. @param {number} index */
export const hueOf = (index) => (160 + index * 137.5) % 360;

/**
 * Gives an element a player's colour, as --racer.
 * @template {HTMLElement | SVGElement} Painted
 * @param {Painted} element @param {number} hue
 */
export function paint(element, hue) {
  element.classList.add("racer");
  element.style.setProperty("--hue", String(hue));
  return element;
}

export class Chart {
  #grid = svg("g", { class: "chart-grid" });
  #paths = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  #heads = svg("g", {});
  #cursor = svg("line", { class: "chart-cursor", y1: 0, y2: "100%" });
  #leads = h("div", { class: "chart-leads", "aria-hidden": "true" });
  #caption = h("figcaption", {}, h("span", { class: "chart-story" }, _("Fetching the chart…")));
  #duration = FIRST_MS;
  #maximum = 52;
  #top = FIRST_CARDS;

  /** @param {(ms: number) => void} [seek] Hears presses on the chart; `show` then marks the time. */
  constructor(seek) {
    const label = { role: "img", "aria-label": _("Cards home over time, for each player") };
    const plot = svg("svg", label, this.#grid, this.#paths, this.#heads);
    this.element = h("figure", { class: "race-chart" }, plot, this.#leads, this.#caption);
    fill(this.#grid, ...this.#marks());
    if (!seek) return;
    this.element.classList.add("can-seek");
    plot.append(this.#cursor);
    /** @param {PointerEvent} event */
    const follow = ({ clientX, buttons }) => {
      const { left, width } = plot.getBoundingClientRect();
      if (buttons) seek(((clientX - left) / width) * this.#duration);
    };
    plot.onpointerdown = plot.onpointermove = follow;
  }

  /** @param {Line[]} lines @param {Axes} axes */
  draw(lines, { now = 0, duration, maximum = 52, isOver = false, headline }) {
    const growths = Math.max(0, Math.ceil(Math.log(now / FIRST_MS) / Math.log(1.5)));
    this.#duration = Math.max(SHORTEST_MS, duration ?? FIRST_MS * 1.5 ** growths);
    this.#maximum = maximum;
    const best = Math.max(0, ...lines.flatMap(({ points }) => points.map(([, home]) => home)));
    const top = Math.max(FIRST_CARDS, 2 ** Math.ceil(Math.log2(best + 1)));
    this.#top = Math.min(top, maximum);
    const edge = duration === undefined ? now : this.#duration;
    const ends = lines.map((line) => Math.min(this.#duration, this.#endOf(line, edge)));
    const leads = leadsOf(lines);
    redraw(this.#grid, [this.#duration, this.#top], () => this.#marks());
    fill(this.#paths, ...lines.map((line, i) => this.#path(line, ends[i])));
    fill(this.#heads, ...lines.map((line, i) => this.#head(line, ends[i])));
    fill(this.#leads, ...leads.map((lead, i) => this.#stretch(lead, leads[i + 1]?.from ?? edge)));
    const story = storyOf(lines, leads, maximum, isOver);
    const [leader, changes] = headline ? [headline, ""] : story;
    const key = lines.map(({ name, hue }) => [name, hue]);
    redraw(this.#caption, [leader, changes, key], () => [
      h("span", { class: "chart-story" }, h("strong", {}, leader), changes && ` ${changes}`),
      ...lines.map(({ name, hue }) => paint(h("span", { class: "racer-name" }, name), hue)),
    ]);
  }

  /** @param {number} ms */
  show(ms) {
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#x(ms)}%`);
  }

  /** In percent. @param {number} ms */
  #x(ms) {
    return (100 * Math.min(ms, this.#duration)) / this.#duration;
  }

  /** In percent, from the top. @param {number} home */
  #y(home) {
    return 100 - (100 * home) / this.#top;
  }

  /** @param {Line} line @param {number} edge */
  #endOf({ points, endMs, outMs }, edge) {
    const [lastMs, home] = points.at(-1) ?? [0, 0];
    return Math.max(lastMs, outMs ?? endMs ?? (home === this.#maximum ? 0 : edge));
  }

  /** @param {Line} line @param {number} end */
  #path({ points, hue }, end) {
    const steps = points.map(([ms, home]) => `H${this.#x(ms)}V${this.#y(home)}`);
    const d = `M0 100${steps.join("")}H${this.#x(end)}`;
    return paint(svg("path", { class: "chart-line", d }), hue);
  }

  /** @param {Line} line @param {number} end */
  #head(line, end) {
    const at = { cx: `${this.#x(end)}%`, cy: `${this.#y(homeOf(line))}%` };
    return paint(svg("circle", { ...at, r: 4 }), line.hue);
  }

  /** @param {Lead} lead @param {number} until */
  #stretch({ line, from }, until) {
    if (!line) return null;
    const stretch = paint(h("span", {}, h("b", {}, line.name)), line.hue);
    stretch.style.left = `${this.#x(from)}%`;
    stretch.style.right = `${100 - this.#x(until)}%`;
    return stretch;
  }

  #marks() {
    const fits = (/** @type {number} */ s) => this.#duration / s < 1000 * MOST_TIME_MARKS;
    const step = 1000 * (TIME_STEPS_S.find(fits) ?? 86400);
    const times = Array.from({ length: Math.floor(this.#duration / step) + 1 }, (_, i) => i * step);
    return [
      ...[0, 1, 2, 3, 4].flatMap((quarter) => {
        const home = (this.#top * quarter) / 4;
        const y = `${this.#y(home)}%`;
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

/** @param {Line} line */
const homeOf = ({ points }) => points.at(-1)?.[1] ?? 0;

/**
 * Each change of leader, by the rule for places: the most cards home, then who got there first.
 * @param {Line[]} lines @returns {Lead[]}
 */
export function leadsOf(lines) {
  const moments = lines.flatMap(({ points, outMs }) => [...points.map(([ms]) => ms), outMs ?? 0]);
  const runners = lines.map((line) => ({ line, passed: 0, home: 0, since: 0 }));
  /** @type {Lead[]} */
  const leads = [];
  for (const ms of [...new Set(moments)].sort((a, b) => a - b)) {
    for (const runner of runners) {
      const { points } = runner.line;
      while (points[runner.passed]?.[0] <= ms) {
        runner.home = points[runner.passed++][1];
        runner.since = points.find(([, home]) => home >= runner.home)?.[0] ?? ms;
      }
    }
    const [first] = runners
      .filter(({ line, home }) => home > 0 && ms < (line.outMs ?? Infinity))
      .sort((a, b) => b.home - a.home || a.since - b.since);
    const line = first?.line ?? null;
    if (line !== (leads.at(-1)?.line ?? null)) leads.push({ line, from: ms });
  }
  return leads;
}

/** The chart in words. @param {Line[]} lines @param {Lead[]} leads @param {number} maximum @param {boolean} isOver */
function storyOf(lines, leads, maximum, isOver) {
  const leaders = leads.flatMap(({ line }) => line ?? []);
  if (!leaders.length)
    return [isOver ? _("Nobody sent a card home.") : _("No card is home yet."), ""];
  const changes = changesOfLead(leaders.filter((line, i) => i && line !== leaders[i - 1]).length);
  const leader = leads.at(-1)?.line;
  if (!leader) return [isOver ? "" : _("Nobody leads."), changes];
  const { name } = leader;
  if (homeOf(leader) === maximum) return [_("%(name)s was first home.", { name }), changes];
  if (isOver) return [_("%(name)s led at the end.", { name }), changes];
  const rivals = lines.filter((line) => line !== leader && line.outMs == null);
  if (!rivals.length) return [_("%(name)s leads.", { name }), changes];
  const margin = homeOf(leader) - Math.max(0, ...rivals.map(homeOf));
  const lead = margin
    ? ngettext("%(name)s leads by %(count)s card.", "%(name)s leads by %(count)s cards.", margin, {
        name,
      })
    : _("%(name)s leads by getting there first.", { name });
  return [lead, changes];
}

/** @param {number} count */
function changesOfLead(count) {
  if (count < 3) return ["", _("The lead changed once."), _("The lead changed twice.")][count];
  return ngettext("The lead changed %(count)s time.", "The lead changed %(count)s times.", count);
}
