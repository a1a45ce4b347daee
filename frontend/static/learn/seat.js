/** Lessons opened from a lobby: the page stays in the room, and returns when it is wanted there. */

import { seatIn } from "../race/races.js";
import { Room } from "../race/room.js";
import { api } from "../site/api.js";
import { find } from "../site/dom.js";
import { _ } from "../site/i18n.js";

/** @param {string} code */
export async function keepSeat(code) {
  if (!/^[\w-]+$/.test(code)) return;
  const room = new Room(await api("GET", `races/${code}/`));
  const address = `/races/${code}/`;
  const note = find("#race-note");
  // A reload, or Back, after the start must not throw the reader out of the lessons again.
  if (room.race.phase !== "lobby") return;
  const wasSeated = !!seatIn(room.race);
  find("a", note).setAttribute("href", address);
  find("span", note).hidden = !wasSeated;
  find("#play").setAttribute("href", address);
  find("#play").textContent = _("Back to the race");
  note.hidden = false;
  room.watch(() => {
    const { race } = room;
    const seat = seatIn(race);
    const isAsked = race.wait_ends_in_ms !== null && seat && !seat.ready;
    if (wasSeated && (race.phase !== "lobby" || !seat || isAsked)) location.replace(address);
    const others = race.entrants.filter(({ username }) => username !== race.you);
    const isAwaited = others.length > 0 && others.every((e) => e.ready || e.username === race.host);
    find("span", note).textContent =
      isAwaited && (!seat?.ready || race.host === race.you)
        ? _("Your seat is kept. The others are waiting for you.")
        : _("Your seat is kept, and the race calls you back.");
  });
}
