/** /races/: the ways to start a race, and the rooms that are open. */

import { api } from "../site/api.js";
import { avatar, emptyState, keepFresh, listRow } from "../site/components.js";
import { find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { whileBusy } from "../site/toast.js";
import { goToRace, wireRaceButtons } from "./open-room.js";
import { describeTerms, raceOf, racersOf } from "./races.js";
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
    ...mine.map((race) => row(race, _("Go back"))),
    ...results.map((race) =>
      race.phase === "lobby" ? row(race, _("Join")) : row(race, _("Watch"), ""),
    ),
  ];
  if (all.length) return [h("ul", { class: "rows" }, ...all)];
  return [
    emptyState(
      "flag",
      _("No public room is open right now. Quick match opens one for the next player to find."),
    ),
  ];
}

/** @param {Listed} race @param {string} label */
function row(race, label, style = "primary") {
  const title = raceOf(race.host);
  const facts = [racersOf(race.racers), ...describeTerms(race)].join(" · ");
  const link = {
    class: `button small ${style}`,
    href: `/races/${race.code}/`,
    "aria-label": `${label}: ${title}`,
  };
  return listRow(
    avatar(race.host?.name ?? title),
    h("strong", {}, title),
    facts,
    h("a", link, label),
  );
}
