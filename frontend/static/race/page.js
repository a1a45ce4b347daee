/** /races/<code>/: puts the room's parts together, and shows the one that fits the moment. */

import { embedded, find } from "../site/dom.js";
import { showChat } from "./chat.js";
import { showCountdown } from "./countdown.js";
import { showHeading } from "./heading.js";
import { showInvitations } from "./invitations.js";
import { showLobby } from "./lobby.js";
import { RaceTable } from "./race-table.js";
import { seatIn } from "./races.js";
import { showRematch } from "./rematch.js";
import { showResults } from "./results.js";
import { Room } from "./room.js";
import { showStandings } from "./standings.js";
import { showWaiting } from "./waiting.js";
import { showGallery } from "./watching.js";

const room = new Room(embedded("race"));
const page = find(".room");
const table = new RaceTable(room);

function currentView() {
  const { phase } = room.race;
  const status = seatIn(room.race)?.status;
  if (phase === "lobby" || phase === "cancelled") return phase;
  if (status === "waiting" || status === "playing" || table.isCelebrating) return "table";
  return phase === "finished" ? "results" : "gallery";
}

function chooseView() {
  const view = currentView();
  if (view === page.dataset.view) return;
  const isFirst = !page.dataset.view;
  page.dataset.view = view;
  document.body.classList.toggle("table-page", view === "table");
  for (const part of page.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(view));
  }
  if (isFirst) return;
  // A question about the last view must not stand over this one, nor the chat field take its keys.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (view === "table") /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
  else find("h1").focus();
  scrollTo(0, 0);
}

room.watch(chooseView);
table.follow();
for (const show of [
  showHeading,
  showLobby,
  showInvitations,
  showCountdown,
  showWaiting,
  showStandings,
  showGallery,
  showResults,
  showRematch,
  showChat,
]) {
  show(room);
}
