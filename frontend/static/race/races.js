/** A race as the API describes it, and the words for it. */

import { clock, resultTime } from "../site/format.js";
import { _, ngettext, pgettext } from "../site/i18n.js";
import { hueOf, paint } from "./chart.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Player } from "../site/components.js" */
/** @typedef {{username: string, version: number, home: number, moves: number, board?: Position}} Progress */
/**
 * @typedef {object} Seat
 * @property {"player" | "ghost" | "bot"} kind
 * @property {string} [ghost_of]
 * @property {boolean} connected
 * @property {boolean} ready
 * @property {number} head_start_s
 * @property {number} wait_s From the start until they have cards.
 * @property {"waiting" | "playing" | "won" | "unfinished" | "forfeited" | "disqualified"} status
 * @property {number | null} time_ms
 * @property {number | null} place
 * @property {{value: number, change: number | null, provisional: boolean} | null} rating
 */
/** @typedef {Player & Progress & Seat} Entrant */
/**
 * @typedef {object} Terms
 * @property {number | null} deal
 * @property {string | null} difficulty
 * @property {number} time_limit_s
 * @property {boolean} allow_undo
 * @property {number} best_of
 * @property {number | null} broadcast_delay_s
 */
/**
 * @typedef {object} State
 * @property {string} code
 * @property {number} version
 * @property {number} terms_version
 * @property {"lobby" | "countdown" | "running" | "finished" | "cancelled"} phase
 * @property {"link" | "friends" | "public"} visibility
 * @property {boolean} picked
 * @property {boolean} rated
 * @property {number} countdown_s
 * @property {number} round
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {number | null} wait_ends_in_ms Until it goes ahead without those who are idle.
 * @property {boolean} ended_idle
 * @property {string | null} game
 * @property {string | null} you
 * @property {string | null} host Null where the site made the race.
 * @property {Entrant[]} entrants
 * @property {number} spectators
 * @property {{score: {username: string, name: string, wins: number}[], decided: boolean, winners: string[]} | null} match
 * @property {string | null} next
 * @property {string | null} cancel_reason In English.
 * @property {"expired" | "emptied" | "unanswered" | "moderator" | null} cancel_code
 * @property {string | null} cancel_note
 */
/** @typedef {Terms & State} Race */

/** @type {Record<string, string>} */
const BOTS = {
  "bot:casual": _("Casual bot"),
  "bot:strong": _("Strong bot"),
  "bot:expert": _("Expert bot"),
};

/** A whole room gets the same race, so its pacers come with English names. @param {Race} race */
export function namePacers({ entrants, match }) {
  const ghost = entrants.find(({ kind }) => kind === "ghost");
  const names = { ...BOTS };
  if (ghost) names[ghost.username] = _("Ghost of %(name)s", { name: ghost.ghost_of });
  for (const row of [...entrants, ...(match?.score ?? [])])
    if (Object.hasOwn(names, row.username)) row.name = names[row.username];
}

/** The viewer's own seat. @param {Race} race */
export const seatIn = (race) => race.entrants.find(({ username }) => username === race.you);

/** @param {Race} race */
export const isHost = ({ you, host }) => you !== null && you === host;

/** Whether everyone else has given up or been disqualified. @param {Race} race @param {Entrant} seat */
export const isLastPlaying = ({ entrants }, seat) =>
  entrants.every((other) => other === seat || isOut(other));

/** @param {Entrant} entrant */
const isOut = ({ status }) => status === "forfeited" || status === "disqualified";

/** Those with a place, then the rest by cards home, and last those who are out. @param {Race} race */
export function inOrder({ entrants }) {
  const unplaced = entrants.length + 1;
  return entrants.toSorted(
    (a, b) =>
      (a.place ?? unplaced) - (b.place ?? unplaced) ||
      Number(isOut(a)) - Number(isOut(b)) ||
      b.home - a.home,
  );
}

/** The same in standings, chart and replays. @param {Race} race @param {string} username */
export const hueIn = (race, username) =>
  hueOf(race.entrants.findIndex((entrant) => entrant.username === username));

/**
 * Gives an element the racer's own colour.
 * @template {HTMLElement | SVGElement} Painted
 * @param {Painted} element @param {Race} race @param {string} username
 */
export const painted = (element, race, username) => paint(element, hueIn(race, username));

/** Whether the boards that this viewer gets are behind the race. @param {Race} race */
export const seesDelayed = (race) =>
  !!race.broadcast_delay_s && race.phase === "running" && seatIn(race)?.status !== "won";

/** @param {Entrant} entrant */
export function outcomeOf({ status, time_ms, home, place, wait_s }) {
  if (status === "won") return resultTime(time_ms ?? 0);
  if (status === "waiting" && wait_s)
    return pgettext("on a race’s clock", "Starts at %(time)s", { time: clock(wait_s * 1000) });
  if (status === "forfeited") return place === 1 ? _("Last one playing") : _("Forfeited");
  return status === "disqualified"
    ? _("Disqualified")
    : pgettext("cards on the foundations", "%(count)s home", { count: home });
}

/** @param {number} seconds */
export const durationOf = (seconds) =>
  seconds % 60
    ? ngettext("%(count)s second", "%(count)s seconds", seconds)
    : ngettext("%(count)s minute", "%(count)s minutes", seconds / 60);

/** @param {number} count */
export const racersOf = (count) => ngettext("%(count)s racer", "%(count)s racers", count);

/** A room's title. @param {{name: string} | null} [host] */
export const raceOf = (host) =>
  host ? _("%(name)s’s race", { name: host.name }) : pgettext("noun", "Race");

/** "1:30 head start", or "" for none. @param {Entrant} entrant */
export const headStartOf = ({ head_start_s }) =>
  head_start_s ? _("%(time)s head start", { time: clock(head_start_s * 1000) }) : "";

/** @type {Record<string, string>} */
const SECRET_DEALS = {
  any: _("Secret deal"),
  easy: _("Secret easy deal"),
  medium: _("Secret medium deal"),
  hard: _("Secret hard deal"),
  expert: _("Secret expert deal"),
};

/** @param {Terms} terms */
export function describeTerms(terms) {
  const { deal, difficulty, time_limit_s, allow_undo, best_of, broadcast_delay_s } = terms;
  return [
    deal ? _("Deal #%(deal)s", { deal }) : SECRET_DEALS[difficulty ?? "any"],
    durationOf(time_limit_s),
    ...(allow_undo ? [] : [_("No undo")]),
    ...(best_of > 1 ? [_("Best of %(deals)s", { deals: best_of })] : []),
    ...(broadcast_delay_s
      ? [_("Broadcast %(duration)s behind", { duration: durationOf(broadcast_delay_s) })]
      : []),
  ];
}
