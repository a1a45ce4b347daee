/** /play/, /play/<deal>/, and /games/<id>/ for the owner of a running or just won game. */

import { solver } from "../analysis/extension.js";
import { standing } from "../leaderboards/extension.js";
import { lessonsOffer } from "../learn/offer.js";
import { resume } from "../offline/table.js";
import { embedded, find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { keepSending } from "../site/outbox.js";
import { loadRecord, serverSource } from "./server-source.js";
import { Solo } from "./solo.js";
import { mountTable } from "./table.js";
import { WinScreen } from "./win-screen.js";

const isCopy = "offlineCopy" in document.body.dataset;
const [, place, name] = location.pathname.split("/");
const id = place === "games" ? name : undefined;
const { record, event_url, deal = id ? null : Number(name) || null } = embedded("opening");
const table = mountTable(find(".card-table"));
const extensions = [standing, solver, lessonsOffer];
const winScreen = new WinScreen(table, extensions);
const solo = new Solo(table, extensions);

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

/** @param {string} kind @param {string} href */
function pointToEvent(kind, href) {
  const [text, label] =
    kind === "race"
      ? [_("This game is part of a race."), _("See the race")]
      : [_("This game is part of a tournament."), _("See the tournament")];
  table.showNotice(h("p", {}, text), h("a", { class: "button small", href }, label));
}

function waitForTheSite() {
  find('[data-part="elsewhere"]').hidden = false;
  addEventListener("online", () => table.game || location.reload());
}

const kept = resume({ id, deal }, isCopy);
const shown = !kept && (record ?? (isCopy ? null : await wonElsewhere()));
if (kept) solo.show(kept);
else if (shown) solo.show(serverSource(shown));
else if (id) waitForTheSite();
else await solo.open({ deal });
if (shown && event_url) pointToEvent(shown.game.kind, event_url);
if (kept && isCopy) table.catchUp();
keepSending({ except: () => table.game?.id, onSent: (games) => winScreen.noteSent(games) });
