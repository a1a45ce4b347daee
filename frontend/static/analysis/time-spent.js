/** Where a game's time went: its parts, a bar for each move, and the longest thinks. */

import { h, svg } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, number } from "../site/i18n.js";
import { inWords } from "./moments.js";
import { stepsOf } from "./study.js";

/** @typedef {{spent_ms: number[], undone_ms: number, after_ms: number}} Timing */

const LONG_THINK_MS = 10_000;
const THINKS_NAMED = 3;

/** @param {number[]} values */
const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * @param {import("./study.js").Study} study @param {Timing} timing
 * @param {(step: number) => void} visit Shows the position after that many moves.
 */
export function timeSpent(study, { spent_ms, undone_ms, after_ms }, visit) {
  const [opening = 0, ...later] = spent_ms;
  const parts = [
    { kind: "opening", name: _("The first look"), ms: opening },
    { kind: "think", name: _("Long thinks"), ms: sum(later.filter((ms) => ms >= LONG_THINK_MS)) },
    { kind: "play", name: _("Steady play"), ms: sum(later.filter((ms) => ms < LONG_THINK_MS)) },
    { kind: "undone", name: _("Moves taken back"), ms: undone_ms },
    { kind: "after", name: _("After the last move"), ms: after_ms },
  ].filter(({ ms }) => ms >= 1000);
  const total = sum(parts.map(({ ms }) => ms));
  const [most] = [...parts].sort((a, b) => b.ms - a.ms);
  if (!most) return [h("p", { class: "muted" }, _("This game took no time to speak of."))];

  const shares = parts.map(({ kind, ms }) => {
    const share = h("span", { class: `time-${kind}` });
    share.style.flexGrow = String(ms);
    return share;
  });
  const key = parts.map(({ kind, name, ms }) =>
    h("li", { class: `time-${kind}` }, name, " ", h("strong", {}, clock(ms))),
  );
  const steps = stepsOf(study);
  const thinks = [...spent_ms.entries()]
    .filter(([, ms]) => ms >= LONG_THINK_MS)
    .sort(([, a], [, b]) => b - a)
    .slice(0, THINKS_NAMED)
    .map(([i, ms]) => {
      const look = { class: "button small", onclick: () => visit(i) };
      return h(
        "button",
        look,
        _("%(time)s on move %(number)s: %(move)s", {
          time: clock(ms),
          number: i + 1,
          move: inWords(steps[i]),
        }),
      );
    });
  const share = number(most.ms / total, { style: "percent" });
  return [
    h("p", {}, tookMost(most.kind, { share, time: clock(total) })),
    h("div", { class: "time-shares" }, ...shares),
    h("ul", { class: "time-key plain-list" }, ...key),
    ...(spent_ms.length ? [bars(spent_ms)] : []),
    ...(thinks.length ? [h("div", { class: "actions tight" }, ...thinks)] : []),
  ];
}

/** @param {string} kind @param {{share: string, time: string}} values */
function tookMost(kind, values) {
  return {
    opening: _("The first look took %(share)s of this game’s %(time)s.", values),
    think: _("Long thinks took %(share)s of this game’s %(time)s.", values),
    play: _("Steady play took %(share)s of this game’s %(time)s.", values),
    undone: _("Moves taken back took %(share)s of this game’s %(time)s.", values),
    after: _("The time after the last move took %(share)s of this game’s %(time)s.", values),
  }[kind];
}

/** @param {number[]} spent */
function bars(spent) {
  const longest = Math.max(LONG_THINK_MS, ...spent);
  const width = 100 / Math.max(20, spent.length);
  const rects = spent.map((ms, i) => {
    const height = Math.max(2, (100 * ms) / longest);
    const kind = i ? (ms >= LONG_THINK_MS ? "think" : "play") : "opening";
    const box = { x: `${i * width}%`, y: `${100 - height}%`, width: `${width * 0.8}%` };
    const title = svg(
      "title",
      {},
      _("Move %(number)s: %(time)s", { number: i + 1, time: clock(ms) }),
    );
    return svg("rect", { class: `time-${kind}`, ...box, height: `${height}%` }, title);
  });
  const caption = _("The time before each move, from first to last");
  return h(
    "figure",
    { class: "time-bars" },
    svg("svg", { role: "img", "aria-label": caption }, ...rects),
    h("figcaption", { class: "muted small", "aria-hidden": "true" }, caption),
  );
}
