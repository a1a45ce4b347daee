/** What stands above every view: the title, the terms, the match score and the connection. */

import { badge, redraw } from "../site/components.js";
import { find, h, setTitle } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { describeTerms, outcomeOf, raceOf, seatIn } from "./races.js";

/** @import { Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** A reconnection quicker than this is no news. */
const QUIET_MS = 2000;

/** @param {Room} room */
export function showHeading(room) {
  room.watch(() => {
    const { race } = room;
    const title = titleOf(race);
    redraw(find("h1"), title, () => [title]);
    setTitle(title);
    const terms = [kindOf(race), ...describeTerms(race)];
    redraw(find("#terms-summary"), terms, () =>
      terms.map((term, i) => badge(term, i ? "" : "warning")),
    );
    find("#match").hidden = !race.match;
    redraw(find("#match"), [race.match, race.round, race.entrants.length], () => matchScore(race));
    find("#cancel-reason").textContent = whyCancelled(race);
  });

  const notice = find("#link-notice");
  let timer = 0;
  room.on("link", () => {
    const tell = () => {
      notice.textContent = room.isLive ? "" : room.refusal || reconnecting(room.race);
    };
    if (room.isLive || room.refusal) {
      clearTimeout(timer);
      timer = 0;
      tell();
    } else timer ||= setTimeout(tell, QUIET_MS);
  });
}

/** @param {Race} race */
function reconnecting(race) {
  const isPlaying = seatIn(race)?.status === "playing";
  return isPlaying ? _("Reconnecting… A move counts once it is saved.") : _("Reconnecting…");
}

/** @param {Race} race */
function kindOf({ rated, difficulty, entrants }) {
  if (entrants.some(({ kind }) => kind === "ghost")) return _("Ghost race, unrated");
  if (entrants.some(({ head_start_s }) => head_start_s)) return _("Head start, unrated");
  if (difficulty) return _("Chosen difficulty, unrated");
  return rated ? _("Rated") : _("Unrated");
}

/** @param {Race} race */
function titleOf(race) {
  const seat = seatIn(race);
  if (race.phase === "cancelled") return _("This race was cancelled");
  if (race.phase === "finished") return verdictOf(race);
  if (race.phase === "lobby") {
    if (!race.host) return raceOf(null);
    const host = race.entrants.find(({ username }) => username === race.host);
    return host && host !== seat ? raceOf(host) : _("Your race");
  }
  if (seat?.status === "won")
    return _("You finished %(place)s in %(time)s", {
      place: ordinal(seat.place ?? 1),
      time: outcomeOf(seat),
    });
  if (seat?.status === "forfeited") return _("You forfeited");
  return race.phase === "countdown" ? _("About to start") : _("Race under way");
}

/** @param {Race} race */
export function verdictOf({ entrants, you, match }) {
  const firsts = entrants.filter(({ place }) => place === 1);
  const winners = match?.decided
    ? match.score.filter(({ username }) => match.winners.includes(username))
    : firsts;
  if (!winners.length) return _("Nobody won this one");
  const { username, name } = winners[0];
  const whose = winners.length > 1 ? "tie" : username === you ? "yours" : "theirs";
  const verdicts = {
    race: {
      tie: _("The race is a tie"),
      yours: _("You won the race"),
      theirs: _("%(name)s won the race", { name }),
    },
    deal: {
      tie: _("The deal is a tie"),
      yours: _("You won the deal"),
      theirs: _("%(name)s won the deal", { name }),
    },
    match: {
      tie: _("The match is a tie"),
      yours: _("You won the match"),
      theirs: _("%(name)s won the match", { name }),
    },
  };
  return verdicts[match?.decided ? "match" : match ? "deal" : "race"][whose];
}

/** @param {Race} race */
function whyCancelled({ cancel_code, cancel_note, cancel_reason }) {
  if (!cancel_code) return cancel_reason;
  return {
    expired: _("Nothing happened in this room for an hour."),
    emptied: _("Everyone left the room."),
    unanswered: _("Nobody answered when this room asked who was ready."),
    moderator: _("Cancelled by a moderator: %(reason)s", { reason: cancel_note }),
  }[cancel_code];
}

/** @param {Race} race */
function matchScore({ match, entrants, round, best_of }) {
  if (!match) return [];
  const scoreless = entrants.filter((e) => !match.score.some((s) => s.username === e.username));
  const score = [...match.score, ...scoreless.map(({ name }) => ({ name, wins: 0 }))];
  return [
    h(
      "span",
      { class: "eyebrow" },
      match.decided
        ? _("Final score")
        : _("Deal %(round)s of up to %(deals)s", { round, deals: best_of }),
    ),
    ...score.map(({ name, wins }) =>
      h("span", { class: "match-wins" }, name, " ", h("strong", {}, wins)),
    ),
  ];
}
