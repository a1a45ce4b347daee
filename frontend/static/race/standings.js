import { find } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { headStartOf, hueIn, inOrder, outcomeOf } from "./races.js";
import { rowsIn, Standing } from "./rows.js";

/** @import { Entrant, Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** @param {Race} race @param {Entrant} entrant @returns {import("./rows.js").Row} */
export function rowOf(race, entrant) {
  const { username, name, status, connected, place, home, moves, board } = entrant;
  const isMine = username === race.you;
  const isAway = !connected && !isMine && (status === "playing" || status === "waiting");
  const details = [
    place && ordinal(place),
    ngettext("%(count)s move", "%(count)s moves", moves),
    headStartOf(entrant),
    isAway && _("disconnected"),
  ];
  return {
    username,
    name: isMine ? _("%(name)s (you)", { name }) : name,
    hue: hueIn(race, username),
    outcome: outcomeOf(entrant),
    detail: details.filter(Boolean).join(" · "),
    ...{ status, home, board, isMine, isAway },
  };
}

/** @param {Room} room */
export function showStandings(room) {
  const show = rowsIn(find("#standings"), () => new Standing());
  const update = () =>
    room.race.phase === "lobby" || show(inOrder(room.race).map((e) => rowOf(room.race, e)));
  room.watch(update);
  room.on("progress", update);

  const finishers = () => room.race.entrants.filter(({ status }) => status === "won");
  const known = new Set(finishers().map(({ username }) => username));
  room.on("race", () => {
    for (const entrant of finishers().filter(({ username }) => !known.has(username))) {
      known.add(entrant.username);
      const values = {
        name: entrant.name,
        place: ordinal(entrant.place ?? 1),
        time: outcomeOf(entrant),
      };
      find("#race-news").textContent =
        entrant.username === room.race.you
          ? _("You finished %(place)s in %(time)s.", values)
          : _("%(name)s finished %(place)s in %(time)s.", values);
    }
  });
}
