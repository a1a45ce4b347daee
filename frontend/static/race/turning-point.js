/** Where a finished race was won: when its winner took the lead for good. */

import { api } from "../site/api.js";
import { h } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, ngettext, number } from "../site/i18n.js";
import { Chart, leadsOf } from "./chart.js";
import { hueIn, inOrder, namePacers } from "./races.js";
import { linesOf } from "./watching.js";

/** @import { Line } from "./chart.js" */
/** @import { Race } from "./races.js" */

/** @param {Race} race @param {Line[]} lines */
export function turningPoint(race, lines) {
  const [first, second] = inOrder(race);
  if (first.place !== 1) return _("Nobody won this race.");
  if (second?.place === 1) return _("The race was a tie.");
  const leads = leadsOf(lines);
  const last = leads.at(-1);
  const isMine = first.username === race.you;
  if (first.status === "forfeited" || last?.line?.hue !== hueIn(race, first.username))
    return isMine
      ? _("You won without taking the lead in cards home.")
      : _("%(name)s won without taking the lead in cards home.", { name: first.name });
  const lead = howTheLeadWasTaken(last.line, last.from, leads.at(-2)?.line, isMine);
  if (first.time_ms === null || second?.status !== "won") return lead;
  return `${lead} ${gapAtTheFinish((second.time_ms ?? 0) - first.time_ms)}`;
}

/** @param {Line} line @param {number} from @param {Line | null | undefined} passed @param {boolean} isMine */
function howTheLeadWasTaken(line, from, passed, isMine) {
  const values = { name: line.name, time: clock(from), rival: passed?.name };
  if (!passed)
    return isMine
      ? _("You led from the first card home, at %(time)s.", values)
      : _("%(name)s led from the first card home, at %(time)s.", values);
  if (passed.outMs === from)
    return isMine
      ? _("You took the lead for good at %(time)s, when %(rival)s dropped out.", values)
      : _("%(name)s took the lead for good at %(time)s, when %(rival)s dropped out.", values);
  const homeThen = (/** @type {Line} */ { points }) =>
    points.findLast(([ms]) => ms <= from)?.[1] ?? 0;
  const counted = { ...values, rival_count: homeThen(passed) };
  return isMine
    ? ngettext(
        "You took the lead for good at %(time)s, with %(count)s card home against %(rival)s’s %(rival_count)s.",
        "You took the lead for good at %(time)s, with %(count)s cards home against %(rival)s’s %(rival_count)s.",
        homeThen(line),
        counted,
      )
    : ngettext(
        "%(name)s took the lead for good at %(time)s, with %(count)s card home against %(rival)s’s %(rival_count)s.",
        "%(name)s took the lead for good at %(time)s, with %(count)s cards home against %(rival)s’s %(rival_count)s.",
        homeThen(line),
        counted,
      );
}

/** @param {number} ms */
function gapAtTheFinish(ms) {
  if (ms >= 60_000) return _("At the finish the gap was %(time)s.", { time: clock(ms) });
  const seconds = number(ms / 1000, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
  return _("At the finish the gap was %(seconds)s seconds.", { seconds });
}

/** That sentence and the race's chart, for a page outside its room. @param {string} code */
export async function raceStory(code) {
  const [race, { results }] = await Promise.all(
    ["", "chart/"].map((route) => api("GET", `races/${code}/${route}`)),
  );
  if (race.phase !== "finished") {
    const why =
      race.phase === "cancelled"
        ? _("This race was cancelled.")
        : _("This race is still being run.");
    return [h("p", { class: "muted" }, why)];
  }
  namePacers(race);
  const lines = linesOf(race, results);
  const chart = new Chart();
  const ends = lines.map(({ points, outMs }) => outMs ?? points.at(-1)?.[0] ?? 0);
  chart.draw(lines, { duration: Math.max(...ends), isOver: true });
  return [h("p", {}, turningPoint(race, lines)), chart.element];
}
