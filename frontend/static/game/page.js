/** /play/, /play/<deal>/, and /games/<id>/ for the owner of a running or just won game. */

import { solver } from "../analysis/extension.js";
import { standing } from "../leaderboards/extension.js";
import { lessonsOffer } from "../learn/offer.js";
import { embedded, find, h } from "../site/dom.js";
import { loadRecord, sendLeftovers, serverSource } from "./server-source.js";
import { Solo } from "./solo.js";
import { mountTable } from "./table.js";

const { record, deal, event_url } = embedded("opening");
const table = mountTable(find(".card-table"));
const solo = new Solo(table, [standing, solver, lessonsOffer]);

/** A reload or Back returns to the game that was here, if it has since been won somewhere else. */
async function wonElsewhere() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (!history.state?.game || visit?.type === "navigate") return null;
  const last = await loadRecord(history.state.game).catch(() => null);
  return last?.game.status === "won" && last.game.player.username === document.body.dataset.player
    ? last
    : null;
}

const shown = record ?? (await wonElsewhere());
if (shown) {
  table.start(serverSource(shown));
  if (event_url) {
    const { kind } = shown.game;
    const link = h("a", { class: "button small", href: event_url }, `See the ${kind}`);
    table.showNotice(h("p", {}, `This game is part of a ${kind}.`), link);
  }
  // What cannot be sent now stays in storage for the next page.
  sendLeftovers(shown.game.id).catch(() => {});
} else {
  solo.open({ deal });
}
