/** The seconds to the start, and for those who watch, the time left. */

import { Clock } from "../game/clock.js";
import { sound } from "../game/sounds.js";
import { find, setText, setTitle } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, pgettext } from "../site/i18n.js";
import { seatIn } from "./races.js";

/** @import { Room } from "./room.js" */

/** Of a head start, only these are heard. */
const LAST_SECONDS = 5;

/** @param {Room} room */
export function showCountdown(room) {
  const screen = find("#countdown");
  const figure = find("strong", screen);
  const timeLeft = new Clock(find("#time-left"), () => {});
  let timer = 0;

  function tick() {
    clearTimeout(timer);
    const { race } = room;
    const left = room.dealsAt - performance.now();
    const seat = seatIn(race);
    const isHeldBack = race.phase === "running" && seat?.status === "waiting";
    screen.hidden = race.phase !== "countdown" && !isHeldBack;
    if (screen.hidden) return;
    const seconds = Math.ceil(left / 1000);
    const text =
      seconds >= 60
        ? clock(seconds * 1000)
        : left > 0
          ? String(seconds)
          : pgettext("the end of a countdown", "Go");
    setText(
      find("span", screen),
      seat?.wait_s
        ? pgettext("above a countdown", "After the head start, you begin in")
        : pgettext("above a countdown", "Starting in"),
    );
    // Through a long wait, a screen reader would talk without a pause.
    figure.ariaHidden = String(!!seat?.wait_s && seconds > LAST_SECONDS);
    setTitle(left > 0 ? _("Starting in %(countdown)s", { countdown: text }) : text);
    if (text !== figure.textContent) {
      figure.textContent = text;
      // Heard from another tab, too.
      if (seat && (!seat.wait_s || seconds <= LAST_SECONDS)) sound(left > 0 ? "move" : "home");
    }
    if (left > 0) timer = setTimeout(tick, left % 1000 || 1000);
  }

  room.watch(() => {
    tick();
    const running = room.race.phase === "running";
    find("#time-left").hidden = !running;
    if (running) timeLeft.set({ elapsed_ms: 0, remaining_ms: room.endsAt - performance.now() });
    else timeLeft.stop();
  });
}
