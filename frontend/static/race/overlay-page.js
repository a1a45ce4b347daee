/** /races/<code>/overlay/. The address stays, and the server gives it the room's latest race. */

import { cardsHome } from "../board/piles.js";
import { embedded } from "../site/dom.js";
import { _, ngettext } from "../site/i18n.js";
import { verdictOf } from "./heading.js";
import { Overlay } from "./overlay.js";
import { inOrder, raceOf, seesDelayed } from "./races.js";
import { Room } from "./room.js";
import { rowOf } from "./standings.js";
import { LiveLines } from "./watching.js";

/** @import { Race } from "./races.js" */

const TICK_MS = 500;
/** A result stays on the stream this long before the next lobby takes its place. */
const RESULT_MS = 8000;
const ASK_AGAIN_MS = 3000;

const room = new Room(embedded("shown"), { overlay: true });
const overlay = new Overlay();
const lines = new LiveLines(room, () => true);

function show() {
  const { race } = room;
  const host = race.entrants.find(({ username }) => username === race.host);
  const rows = inOrder(race).map((entrant) => ({
    ...rowOf(race, entrant),
    isAway: false, // It would take away the colour, which is the chart's only key here.
    ...(race.phase === "lobby" && { outcome: entrant.ready ? _("Ready") : "" }),
  }));
  overlay.show({
    title: raceOf(host),
    status: room.refusal || [statusOf(race), ...scoreOf(race)].join(" · "),
    remainingMs: race.phase === "running" ? room.endsAt - performance.now() : null,
    standings: rows,
    boards: race.phase === "running" ? rows.filter(isWorthWatching) : [],
    delayS: seesDelayed(race) ? race.broadcast_delay_s : null,
    chart: lines.chart(),
  });
}

/** A game that is over makes way for one that is not. @param {import("./rows.js").Row} row */
const isWorthWatching = ({ board, status }) =>
  !!board && cardsHome(board) < 52 && (status === "playing" || status === "won");

/** @param {Race} race */
function statusOf(race) {
  const seconds = Math.max(1, Math.ceil((room.startsAt - performance.now()) / 1000));
  return {
    lobby: ngettext(
      "%(count)s racer waiting to start",
      "%(count)s racers waiting to start",
      race.entrants.length,
    ),
    countdown: _("Starting in %(countdown)s", { countdown: seconds }),
    running: race.rated ? _("Rated race") : _("Unrated race"),
    finished: verdictOf(race),
    cancelled: _("This race was cancelled"),
  }[race.phase];
}

/** @param {Race} race */
const scoreOf = ({ match }) => match?.score.map(({ name, wins }) => `${name} ${wins}`) ?? [];

/** Reloads only once the site has answered, or the stream would show the browser's error page. */
async function followTheRoom() {
  const { code, phase, next } = room.race;
  const isOver = phase === "finished" || phase === "cancelled";
  // A rematch that never started leads nowhere: the next one is opened from the race before it.
  const isDeadEnd =
    phase === "cancelled" &&
    room.race.starts_in_ms === null &&
    !location.pathname.includes(`/${code}/`);
  if (next || isDeadEnd) {
    if (isOver) await new Promise((resolve) => setTimeout(resolve, RESULT_MS));
    /** @type {Race | null} */
    const following = await room.get(`races/${next ?? code}/`).catch(() => null);
    if (following && (isOver || following.starts_in_ms !== null)) return location.reload();
  }
  setTimeout(followTheRoom, next ? ASK_AGAIN_MS : TICK_MS);
}

room.watch(show);
room.on("progress", show);
setInterval(show, TICK_MS);
followTheRoom();
