/** /races/: the ways to start a race, and the rooms that are open. */

import { api } from "../site/api.js";
import { avatar, emptyState, keepFresh, listRow } from "../site/components.js";
import { find, h } from "../site/dom.js";
import { plural } from "../site/format.js";
import { whileBusy } from "../site/toast.js";
import { goToRace, wireRaceButtons } from "./open-room.js";
import { describeTerms } from "./races.js";
import { keepOneChoiceOfDeal, readTerms } from "./terms.js";

/** @import { Terms } from "./races.js" */
/** @typedef {Terms & {code: string, phase: string, racers: number, host: {name: string} | null}} Listed */

const REFRESH_MS = 5000;

wireRaceButtons();

/** @type {HTMLFormElement} */
const form = find("#terms");
keepOneChoiceOfDeal(form);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, () => goToRace("races/", readTerms(form)));
});

keepFresh(find("#rooms"), () => api("GET", "races/"), rooms, REFRESH_MS);

/** @param {{results: Listed[], mine: Listed[]}} lists */
function rooms({ results, mine }) {
  const all = [
    ...mine.map((race) => row(race, "Go back")),
    ...results.map((race) => row(race, race.phase === "lobby" ? "Join" : "Watch")),
  ];
  if (all.length) return [h("ul", { class: "rows" }, ...all)];
  return [
    emptyState(
      "flag",
      "No public room is open right now. Quick match opens one for the next player to find.",
    ),
  ];
}

/** @param {Listed} race @param {string} label */
function row(race, label) {
  const title = race.host ? `${race.host.name}’s race` : "Race";
  const facts = [plural(race.racers, "racer"), ...describeTerms(race)].join(" · ");
  const style = `button small ${label === "Watch" ? "" : "primary"}`;
  const link = { class: style, href: `/races/${race.code}/`, "aria-label": `${label}: ${title}` };
  return listRow(avatar(title), h("strong", {}, title), facts, h("a", link, label));
}
