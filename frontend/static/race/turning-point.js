/** Where a finished race was won: when its winner took the lead for good. */

import { api } from "../site/api.js";
import { h } from "../site/dom.js";
import { clock } from "../site/format.js";
import { Chart, leadsOf } from "./chart.js";
import { hueIn, inOrder } from "./races.js";
import { linesOf } from "./watching.js";

/** @import { Line } from "./chart.js" */
/** @import { Race } from "./races.js" */

/** @param {Race} race @param {Line[]} lines */
export function turningPoint(race, lines) {
  const [first, second] = inOrder(race);
  if (first.place !== 1) return "Nobody won this race.";
  if (second?.place === 1) return "The race was a tie.";
  const leads = leadsOf(lines);
  const last = leads.at(-1);
  const who = first.username === race.you ? "You" : first.name;
  if (first.status === "forfeited" || last?.line?.hue !== hueIn(race, first.username))
    return `${who} won without taking the lead in cards home.`;
  const { line, from } = last;
  const passed = leads.at(-2)?.line;
  const homeThen = (/** @type {Line} */ { points }) =>
    points.findLast(([ms]) => ms <= from)?.[1] ?? 0;
  let lead = `${who} led from the first card home, at ${clock(from)}.`;
  if (passed) {
    const how =
      passed.outMs === from
        ? `when ${passed.name} dropped out`
        : `with ${homeThen(line)} cards home against ${passed.name}’s ${homeThen(passed)}`;
    lead = `${who} took the lead for good at ${clock(from)}, ${how}.`;
  }
  if (first.time_ms === null || second?.status !== "won") return lead;
  const margin = ((second.time_ms ?? 0) - first.time_ms) / 1000;
  const gap = margin < 60 ? `${margin.toFixed(1)} seconds` : clock(margin * 1000);
  return `${lead} At the finish the gap was ${gap}.`;
}

/** That sentence and the race's chart, for a page outside its room. @param {string} code */
export async function raceStory(code) {
  const [race, { results }] = await Promise.all(
    ["", "chart/"].map((route) => api("GET", `races/${code}/${route}`)),
  );
  if (race.phase !== "finished") {
    const why = race.phase === "cancelled" ? "was cancelled" : "is still being run";
    return [h("p", { class: "muted" }, `This race ${why}.`)];
  }
  const lines = linesOf(race, results);
  const chart = new Chart();
  const ends = lines.map(({ points, outMs }) => outMs ?? points.at(-1)?.[0] ?? 0);
  chart.draw(lines, { duration: Math.max(...ends), isOver: true });
  return [h("p", {}, turningPoint(race, lines)), chart.element];
}
