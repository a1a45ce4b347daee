/** /tournaments/<code>/overlay/. */

import { LONGEST_CLOCK_MS, Overlay } from "../race/overlay.js";
import { embedded } from "../site/dom.js";
import { _, ngettext } from "../site/i18n.js";
import { timeLeft } from "./next-step.js";
import { Room } from "./room.js";
import { score } from "./standings.js";
import { Play, STANDINGS_SHOWN } from "./watching.js";

/** @import { Tournament } from "./room.js" */

const TICK_MS = 500;

const atFirst = embedded("shown");
const room = new Room(atFirst, { overlay: true });
const overlay = new Overlay();
const play = new Play(room, show, () => true);

function show() {
  const { tournament, refusal } = room;
  const leftMs = room.dueAt - performance.now();
  const isInARound = play.clockMs !== null;
  const shown = {
    standings: isInARound ? play.rows("leaders") : standings(tournament),
    boards: play.rows("boards"),
    chart: play.chart(),
  };
  overlay.show({
    title: tournament.name === atFirst.name ? atFirst.shown_name : tournament.name,
    status: refusal || statusOf(tournament, leftMs),
    remainingMs: tournament.ends_in_ms !== null && leftMs <= LONGEST_CLOCK_MS ? leftMs : null,
    delayS: tournament.broadcast_delay_s,
    ...(refusal ? { standings: [], boards: [], chart: null } : shown),
  });
}

/** Each bar is a share of the best score. @param {Tournament} tournament */
function standings(tournament) {
  const rows = tournament.standings.slice(0, STANDINGS_SHOWN);
  const figures = rows.map(({ won, points }) => (tournament.format === "open" ? won : points));
  return rows.map((row, i) => ({
    username: row.username,
    name: tournament.round ? `${row.rank}. ${row.name}` : row.name,
    hue: play.hueOf(row.username),
    outcome: tournament.round ? score(row, tournament) : "",
    ...{ detail: "", status: "", home: figures[i], maximum: Math.max(1, ...figures) },
  }));
}

/** @param {Tournament} tournament @param {number} leftMs */
function statusOf({ phase, format, round, deal_count, entrant_count, ends_in_ms }, leftMs) {
  if (phase === "cancelled") return _("This tournament was cancelled");
  const time = timeLeft(leftMs);
  const open =
    leftMs > LONGEST_CLOCK_MS
      ? _("Ends in %(time)s", { time })
      : ngettext("%(count)s deal", "%(count)s deals", deal_count);
  const rounds =
    ends_in_ms === null
      ? _("Round %(round)s in %(time)s", { round: round + 1, time })
      : _("Round %(round)s of %(total)s", { round, total: deal_count });
  const stage = {
    scheduled: _("Starts in %(time)s", { time }),
    running: format === "open" ? open : rounds,
    finished: _("Final standings"),
  }[phase];
  return [stage, ngettext("%(count)s entrant", "%(count)s entrants", entrant_count)].join(" · ");
}

room.watch(show);
setInterval(show, TICK_MS);
