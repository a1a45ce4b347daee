/** /tournaments/<code>/overlay/. */

import { LONGEST_CLOCK_MS, Overlay } from "../race/overlay.js";
import { embedded } from "../site/dom.js";
import { clock, plural } from "../site/format.js";
import { Room } from "./room.js";
import { score } from "./standings.js";
import { Play, STANDINGS_SHOWN } from "./watching.js";

/** @import { Tournament } from "./room.js" */

const TICK_MS = 500;
const DAY_MS = 24 * 3600_000;

const room = new Room(embedded("shown"), { overlay: true });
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
    title: tournament.name,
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
  if (phase === "cancelled") return "This tournament was cancelled";
  const left =
    leftMs > 2 * DAY_MS ? plural(Math.floor(leftMs / DAY_MS), "day") : clock(leftMs + 999);
  const open = leftMs > LONGEST_CLOCK_MS ? `Ends in ${left}` : plural(deal_count, "deal");
  const rounds =
    ends_in_ms === null ? `Round ${round + 1} in ${left}` : `Round ${round} of ${deal_count}`;
  const stage = {
    scheduled: `Starts in ${left}`,
    running: format === "open" ? open : rounds,
    finished: "Final standings",
  }[phase];
  return `${stage} · ${plural(entrant_count, "entrant")}`;
}

room.watch(show);
setInterval(show, TICK_MS);
