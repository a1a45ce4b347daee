/** The seconds to the start, and for those who watch, the time left. */

import { Clock } from "../game/clock.js";
import { sound } from "../game/sounds.js";
import { find, setTitle } from "../site/dom.js";

/** @import { Room } from "./room.js" */

/** @param {Room} room */
export function showCountdown(room) {
  const screen = find("#countdown");
  const figure = find("strong", screen);
  const timeLeft = new Clock(find("#time-left"), () => {});
  let timer = 0;

  function tick() {
    clearTimeout(timer);
    const left = room.startsAt - performance.now();
    screen.hidden = room.race.phase !== "countdown";
    if (screen.hidden) return;
    const text = left > 0 ? String(Math.ceil(left / 1000)) : "Go";
    setTitle(left > 0 ? `Starting in ${text}` : text);
    if (text !== figure.textContent) {
      figure.textContent = text;
      // Heard from another tab, too.
      if (room.race.you) sound(left > 0 ? "move" : "home");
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
