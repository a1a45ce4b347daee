/** What stands above every view: the title, the terms, the match score and the connection. */

import { badge, redraw } from "../site/components.js";
import { find, h, setTitle } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { describeTerms, outcomeOf, seatIn } from "./races.js";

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
    find("#cancel-reason").textContent = race.cancel_reason;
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
  return isPlaying ? "Reconnecting… A move counts once it is saved." : "Reconnecting…";
}

/** @param {Race} race */
function kindOf({ rated, difficulty, entrants }) {
  if (entrants.some(({ kind }) => kind === "ghost")) return "Ghost race, unrated";
  if (entrants.some(({ head_start_s }) => head_start_s)) return "Head start, unrated";
  if (difficulty) return "Chosen difficulty, unrated";
  return rated ? "Rated" : "Unrated";
}

/** @param {Race} race */
function titleOf(race) {
  const seat = seatIn(race);
  if (race.phase === "cancelled") return "This race was cancelled";
  if (race.phase === "finished") return verdictOf(race);
  if (race.phase === "lobby") {
    if (!race.host) return "Race";
    const host = race.entrants.find(({ username }) => username === race.host);
    return host && host !== seat ? `${host.name}’s race` : "Your race";
  }
  if (seat?.status === "won")
    return `You finished ${ordinal(seat.place ?? 1)} in ${outcomeOf(seat)}`;
  if (seat?.status === "forfeited") return "You forfeited";
  return race.phase === "countdown" ? "About to start" : "Race under way";
}

/** @param {Race} race */
export function verdictOf({ entrants, you, match }) {
  const firsts = entrants.filter(({ place }) => place === 1);
  const winners = match?.decided
    ? match.score.filter(({ username }) => match.winners.includes(username))
    : firsts;
  const what = match?.decided ? "match" : match ? "deal" : "race";
  if (winners.length !== 1) return winners.length ? `The ${what} is a tie` : "Nobody won this one";
  return `${winners[0].username === you ? "You" : winners[0].name} won the ${what}`;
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
      match.decided ? "Final score" : `Deal ${round} of up to ${best_of}`,
    ),
    ...score.map(({ name, wins }) =>
      h("span", { class: "match-wins" }, name, " ", h("strong", {}, wins)),
    ),
  ];
}
