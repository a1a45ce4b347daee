/** /tournaments/<code>/: the overview, and the table while the viewer has a deal to play. */

import { onPress } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { embedded, find, setText } from "../site/dom.js";
import { _, pgettext } from "../site/i18n.js";
import { share } from "../site/share.js";
import { showClock, showNextStep } from "./next-step.js";
import { Room } from "./room.js";
import { showLeaders, showStandings } from "./standings.js";
import { TournamentTable } from "./table.js";
import { showWatching } from "./watching.js";

const CANCEL = {
  title: _("Cancel this tournament?"),
  text: _(
    "It ends now with no result, and games in progress count for nothing. This cannot be undone.",
  ),
  yes: pgettext("a tournament", "Cancel it"),
  no: _("Keep it"),
};
/** What the page's own markup was made from. */
const TERMS = [
  ...["name", "description", "starts_at", "format", "deal_count", "difficulty", "allow_undo"],
  ...["duration_s", "time_limit_s", "break_s", "knockout", "broadcast_delay_s", "visibility"],
];

const room = new Room(embedded("tournament"));
const page = find(".tournament");
const table = new TournamentTable(room);
const terms = () => JSON.stringify(room.tournament, TERMS);
const termsShown = terms();

/** @param {string} attribute @param {string} word */
function showOnly(attribute, word) {
  for (const part of page.querySelectorAll(`[${attribute}]`))
    part.toggleAttribute("hidden", !part.getAttribute(attribute)?.split(" ").includes(word));
}

function chooseView() {
  const view = table.isOnShow ? "table" : "overview";
  if (view === "overview" && terms() !== termsShown) location.reload();
  showOnly("data-phases", room.tournament.phase);
  const lost = room.isLive === false ? _("Reconnecting. The standings may be behind.") : "";
  setText(find("#link-notice"), room.refusal || lost);
  if (view === page.dataset.view) return;
  const isFirst = !page.dataset.view;
  page.dataset.view = view;
  document.body.classList.toggle("table-page", view === "table");
  showOnly("data-views", view);
  if (isFirst) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (view === "table") /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  else find("h1").focus();
  scrollTo(0, 0);
}

room.watch(chooseView);
table.follow();
showClock(room);
showNextStep(room, table);
showStandings(room);
showLeaders(room);
showWatching(room);

// The call to the start would cover the cards while the clock runs.
document.addEventListener("notice", (event) => {
  if (/** @type {CustomEvent} */ (event).detail === location.pathname) event.preventDefault();
});

onPress(find("#share"), () =>
  share(
    { text: find("h1").textContent ?? "", url: location.href.split("?")[0] },
    _("The link is copied."),
  ),
);
const cancel = document.getElementById("cancel");
if (cancel) onPress(cancel, async () => (await confirmed(CANCEL)) && room.act("cancel"));
