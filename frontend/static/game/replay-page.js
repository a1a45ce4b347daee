/** /games/<id>/ for a finished game. */

import { embedded, find } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";
import { Replay } from "./replay.js";
import { moveList } from "./replay-controls.js";

/** @type {import("./records.js").GameRecord} */
const record = embedded("record");
const replay = new Replay(find("#replay"), record, { keys: true });
replay.element.dataset.game = record.game.id;

if (record.commands.length) {
  find("#moves").append(moveList(replay));
  find("#copy-moves").onclick = () => copy(replay.timeline.notation(), _("The moves are copied."));
}
find("#copy-link").onclick = () => copy(location.href, _("The link is copied."));
