/** The live standings beside the racer's table. */

import { find } from "../site/dom.js";
import { ordinal } from "../site/format.js";
import { outcomeOf } from "./races.js";
import { Standing, standingsIn } from "./standing.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showStandings(room) {
  const show = standingsIn(find("#standings"), () => new Standing(), true);
  const update = () => room.race.phase === "lobby" || show(room.race);
  room.watch(update);
  room.on("progress", update);

  const finishers = () => room.race.entrants.filter(({ status }) => status === "won");
  const known = new Set(finishers().map(({ username }) => username));
  room.on("race", () => {
    for (const entrant of finishers().filter(({ username }) => !known.has(username))) {
      known.add(entrant.username);
      const who = entrant.username === room.race.you ? "You" : entrant.name;
      find("#race-news").textContent =
        `${who} finished ${ordinal(entrant.place ?? 1)} in ${outcomeOf(entrant)}.`;
    }
  });
}
