/** The site's wait for someone idle: its seconds, the way to answer, and what came of it. */

import { sound } from "../game/sounds.js";
import { onPress } from "../site/components.js";
import { find, setText, setTitle } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { seatIn } from "./races.js";

/** @import { Race } from "./races.js" */
/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showWaiting(room) {
  const banner = find("#waiting");
  const answer = find("#still-here");
  let timer = 0;
  let wasAsked = false;
  onPress(answer, () => room.act("here"));

  function tick() {
    clearTimeout(timer);
    if (banner.hidden) return;
    const left = Math.max(0, Math.min(room.waitEndsAt, room.endsAt) - performance.now());
    setText(find("strong", banner), _("%(seconds)s s", { seconds: Math.ceil(left / 1000) }));
    if (left > 0) timer = setTimeout(tick, left % 1000 || 1000);
  }

  room.watch(() => {
    const { race } = room;
    const asked = isAsked(race);
    banner.hidden = race.wait_ends_in_ms === null;
    banner.classList.toggle("is-asking", asked);
    answer.hidden = !asked || race.phase !== "running";
    setText(find("p", banner), banner.hidden ? "" : warning(race));
    // Both reach someone who is looking at another tab.
    if (asked) setTitle(_("Are you there?"));
    if (asked && !wasAsked) sound("home");
    wasAsked = asked;
    tick();
  });

  // The site sees a move at the deadline. This takes the question away for everyone at once.
  let version = seatIn(room.race)?.version ?? 0;
  room.on("progress", () => {
    const before = version;
    version = seatIn(room.race)?.version ?? 0;
    if (version > before && isAsked(room.race)) room.act("here").catch(() => {});
  });

  showOutcome(room);
}

/** @param {Race} race */
function isAsked(race) {
  const seat = seatIn(race);
  if (race.wait_ends_in_ms === null || !seat) return false;
  return race.phase === "lobby" ? !seat.ready : seat.status === "playing";
}

/** @param {Race} race */
function warning(race) {
  const asked = isAsked(race);
  if (race.phase !== "lobby") {
    return asked
      ? _("Others are waiting. Move or say that you are here, or the race ends on cards home.")
      : _("Nobody still racing has moved for a while. The race ends unless they answer.");
  }
  if (race.round > 1) return _("The next deal starts by itself, for everyone who has a seat.");
  if (asked) return _("Are you there? Say that you are ready, or your seat is freed.");
  return race.entrants.every(({ ready }) => ready)
    ? _("The race starts by itself, unless the host is quicker.")
    : _("Whoever is not ready in time gives up their seat.");
}

/** It stays on the page, for someone who comes back later. @param {Room} room */
function showOutcome(room) {
  const notice = find("#outcome");
  let before = room.race;
  let lostSeat = "";
  room.watch(() => {
    const { race } = room;
    if (race.you) lostSeat = "";
    else if (before.you && !find("#leave").ariaBusy) {
      const timedOut = isAsked(before) && race.wait_ends_in_ms === null;
      lostSeat = timedOut ? "idle" : "other";
    }
    before = race;
    setText(notice, race.ended_idle ? endedIdle(race) : lostSeat && seatLost(race, lostSeat));
    notice.hidden = !notice.textContent;
  });
}

/** @param {Race} race @param {string} why */
function seatLost({ phase }, why) {
  if (why !== "idle") return _("You no longer have a seat in this race. You can stay and watch.");
  const wayBack =
    phase === "lobby"
      ? _("Join again when you are ready.")
      : _("Quick match finds you another race.");
  return `${_("You were not ready in time, so your seat was freed. It cost you nothing.")} ${wayBack}`;
}

/** @param {Race} race */
function endedIdle(race) {
  if (seatIn(race)?.status !== "unfinished")
    return _("This race ended early, because nobody who was still racing answered.");
  const button = race.match && !race.match.decided ? _("Next deal") : _("Rematch");
  return _(
    "This race ended early: others were waiting, and you neither moved nor answered. Your cards home counted. Press %(button)s to play on.",
    { button },
  );
}
