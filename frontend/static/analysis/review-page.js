/** /games/<id>/review/ */

import { lazily } from "../site/api.js";
import { errorState } from "../site/components.js";
import { embedded, fill, find } from "../site/dom.js";
import { AnalysisBoard } from "./analysis-board.js";
import { timeSpent } from "./time-spent.js";

const study = embedded("study");
const board = new AnalysisBoard(study, {
  gameId: find(".analysis").dataset.reviewOf,
  onReview: () => find("#review-offer").setAttribute("hidden", ""),
  onRefusal: (message) => fill(find("#review-refusal"), message),
});

const timing = embedded("timing");
if (timing) find("#time-spent").append(...timeSpent(study, timing, (step) => board.visit(step)));

const loadRaceCode = lazily(() => import("../race/turning-point.js"));
const race = document.getElementById("race-story");
if (race) showRace(race);

/** @param {HTMLElement} holder */
async function showRace(holder) {
  try {
    const { raceStory } = await loadRaceCode();
    fill(holder, ...(await raceStory(holder.dataset.race ?? "")));
  } catch (error) {
    fill(
      holder,
      errorState(error, () => showRace(holder)),
    );
  }
}
