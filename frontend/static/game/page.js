/** /play/, /play/<deal>/, and /games/<id>/ for the owner of a running game. */

import { solver } from "../analysis/extension.js";
import { standing } from "../leaderboards/extension.js";
import { embedded, find } from "../site/dom.js";
import { sendLeftovers, serverSource } from "./server-source.js";
import { Solo } from "./solo.js";
import { mountTable } from "./table.js";

const { record, deal } = embedded("opening");
const table = mountTable(find(".card-table"));
const solo = new Solo(table, [standing, solver]);

if (record) {
  table.start(serverSource(record));
  // What cannot be sent now stays in storage for the next page.
  sendLeftovers(record.game.id).catch(() => {});
} else if (find('[data-part="game-running"]').hidden) {
  solo.open({ deal });
} else {
  // Following a link must not cost a streak or the day's one attempt.
  table.use({ actions: { giveUp: () => solo.open({ deal }) } });
}
