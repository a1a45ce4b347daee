/** On to the next race. When one player asks for it, those who are done are brought along. */

import { api } from "../site/api.js";
import { actionButton, onPress } from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { _, withElements } from "../site/i18n.js";
import { goToRace } from "./open-room.js";
import { seatIn } from "./races.js";

/** @import { Race } from "./races.js" */
/** @import { Room } from "./room.js" */

const FOLLOW_AFTER_S = 8;

/** @param {Room} room */
export function showRematch(room) {
  const button = find("#rematch");
  onPress(button, () =>
    room.race.you ? goToRace(room.path("rematch")) : location.assign(`/races/${room.race.next}/`),
  );

  // Someone who opens an old result has come to look at it.
  let known = room.race.next;
  room.watch(() => {
    const { race } = room;
    const label = labelFor(race);
    button.hidden = !label;
    find("span", button).textContent = label;
    if (race.next && race.next !== known && label) follow(race);
    known = race.next;
  });
}

/** @param {Race} race */
function labelFor(race) {
  const { phase, next, match, entrants } = race;
  const seat = seatIn(race);
  const isOver = phase === "finished" || phase === "cancelled";
  if (!seat) return next && isOver ? _("Watch the next race") : "";
  if (!isOver && (phase !== "running" || seat.status === "playing" || match)) return "";
  if (match && !match.decided) return _("Next deal");
  if (next) return _("Join the rematch");
  return entrants.some(({ kind }) => kind === "ghost") ? _("Try again") : _("Rematch");
}

/** @param {Race} race */
function follow({ next, you, match }) {
  const notice = find("#following");
  const seconds = h("strong", {}, FOLLOW_AFTER_S);
  const cost =
    you && match && !match.decided ? ` ${_("The match can go on without you if you stay.")}` : "";
  let left = FOLLOW_AFTER_S;
  const timer = setInterval(() => {
    seconds.textContent = String(--left);
    if (left) return;
    clearInterval(timer);
    location.assign(`/races/${next}/`);
  }, 1000);
  const stay = async () => {
    clearInterval(timer);
    notice.hidden = true;
    // The seat that was kept would hold up the start. It may be gone already, which is as good.
    if (you) await api("POST", `races/${next}/leave/`).catch(() => {});
  };
  fill(
    notice,
    h(
      "span",
      {},
      ...withElements(_("The next race is open. Taking you there in %(seconds)s…"), { seconds }),
      cost,
    ),
    actionButton(_("Stay here"), stay),
  );
  notice.hidden = false;
}
