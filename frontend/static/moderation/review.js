/** The review page's replay, kept in step with its chart of move timing. */

import { Replay } from "../game/replay.js";
import { embedded, find } from "../site/dom.js";

const replay = new Replay(find("#replay"), embedded("record"));

for (const bar of document.querySelectorAll(".timing rect")) {
  const step = Number(bar.getAttribute("data-step"));
  bar.addEventListener("click", () => replay.goTo(step));
  replay.on("step", () => bar.classList.toggle("current", replay.step === step));
}
