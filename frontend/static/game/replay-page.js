/** /games/<id>/ for a finished game. */

import { find } from "../site/dom.js";
import { copy } from "./clipboard.js";
import { Replay } from "./replay.js";
import { moveList } from "./replay-controls.js";

/** Other scripts on the page import these to add to it. @type {import("./records.js").GameRecord} */
export const record = JSON.parse(find("#record").textContent ?? "");
export const replay = new Replay(find("#replay"), record, { keys: true });
replay.element.dataset.game = record.game.id;

if (record.commands.length) {
  find("#moves").append(moveList(replay));
  find("#copy-moves").onclick = () => copy(replay.timeline.notation(), "The moves are copied.");
}
find("#copy-link").onclick = () => copy(location.href, "The link is copied.");
