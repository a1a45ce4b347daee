/** After the race: the places, and once they have loaded, the chart and the replays. */

import { api, lazily } from "../site/api.js";
import { actionButton, badge, errorState, playerName, redraw } from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, number, pgettext } from "../site/i18n.js";
import { copy } from "../site/share.js";
import { headStartOf, inOrder, outcomeOf, painted, seatIn } from "./races.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

const loadRunsCode = lazily(() => import("./runs.js"));

/** @param {Room} room */
export function showResults(room) {
  let hasAsked = false;
  async function loadRuns() {
    const holder = find("#runs");
    try {
      const [{ results }, { showRuns }] = await Promise.all([
        api("GET", room.path("runs")),
        loadRunsCode(),
      ]);
      showRuns(holder, room, results);
    } catch (error) {
      fill(holder, errorState(error, loadRuns));
    }
  }

  room.watch(() => {
    const { race } = room;
    if (race.phase !== "finished") return;
    const entrants = inOrder(race);
    find("#rating-column").hidden = !race.rated;
    const shown = entrants.map(({ name, place, status, rating }) => [name, place, status, rating]);
    redraw(find("#places"), shown, () => entrants.map((entrant) => placeRow(race, entrant)));
    redraw(find("#result-links"), [race.game, seatIn(race)?.status], () => links(race));
    if (!hasAsked) loadRuns();
    if (!hasAsked && seatIn(race)?.status === "won") tellIfHeld(race);
    hasAsked = true;
  });
}

/** A held win keeps its place, so nothing else here would show it. @param {Race} race */
async function tellIfHeld({ game }) {
  const standing = await api("GET", `games/${game}/standing/`).catch(() => null);
  if (standing?.state !== "held") return;
  const link = h("a", { href: "/notices/" }, _("See why"));
  find("#result-links").before(h("p", { class: "notice warning" }, `${standing.detail} `, link));
}

/** @param {Race} race @param {Entrant} entrant */
function placeRow(race, entrant) {
  const { username, place, kind, moves } = entrant;
  const row = h(
    "tr",
    { class: username === race.you ? "mine" : "", "data-entrant": username },
    h("td", {}, h("span", { class: "place", "data-place": place }, place ? ordinal(place) : "–")),
    h(
      "th",
      { scope: "row", class: "racer-name" },
      playerName(entrant),
      kind !== "player" &&
        badge(kind === "bot" ? pgettext("a badge", "bot") : pgettext("a badge", "ghost")),
      entrant.head_start_s > 0 && badge(headStartOf(entrant)),
    ),
    h("td", { class: "number" }, h("strong", {}, outcomeOf(entrant))),
    h("td", { class: "number" }, number(moves)),
    race.rated && h("td", { class: "number" }, ...ratingChange(entrant)),
  );
  return painted(row, race, username);
}

/** @param {Entrant} entrant */
function ratingChange({ rating }) {
  if (rating?.change == null) return ["–"];
  const { value, change, provisional } = rating;
  const title = provisional && _("Provisional: it has too few races behind it");
  return [
    h("span", { title }, `${value}${provisional ? "?" : ""} `),
    change < 0 ? badge(`−${-change}`, "error") : badge(`+${change}`, "success"),
  ];
}

/** @param {Race} race */
function links(race) {
  const { deal, game } = race;
  /** @param {string} href @param {string} label */
  const link = (href, label) => h("a", { class: "button small", href }, label);
  const challenge = () =>
    copy(
      `${location.origin}/games/${game}/ghost/`,
      _("Copied. Whoever opens it races your recording."),
    );
  return [
    seatIn(race)?.status === "won" && actionButton(_("Copy a “beat my time” link"), challenge),
    !!seatIn(race)?.version && link(`/games/${game}/review/`, _("Review my game")),
    deal && link(`/leaderboards/?deal=${deal}`, _("This deal’s leaderboard")),
    deal && link(`/play/${deal}/`, _("Play it alone")),
  ];
}
