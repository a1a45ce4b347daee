/** /play/, /play/<deal>/, and /games/<id>/ for the owner of a running game. */

import { embedded, find } from "../site/dom.js";
import { extensions } from "./extensions.js";
import { sendLeftovers } from "./session.js";
import { Solo } from "./solo.js";
import { Table } from "./table.js";

const { record, deal } = embedded("opening");
const table = new Table(find(".card-table"));
const solo = new Solo(table);
for (const extend of extensions) extend(table, solo);

if (record) {
  table.start(record);
  // What cannot be sent now stays in storage for the next page.
  sendLeftovers(record.game.id).catch(() => {});
} else if (table.part("stake").hidden) {
  solo.open({ deal });
} else {
  // Following a link must not cost a streak or the day's one attempt.
  table.actions.giveUp = () => solo.open({ deal });
}
