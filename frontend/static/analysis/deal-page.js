/** /deals/<n>/ */

import { Replay } from "../game/replay.js";
import { moveList } from "../game/replay-controls.js";
import { errorState } from "../site/components.js";
import { embedded, fill, find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { whileBusy } from "../site/toast.js";
import { ask, factsOf } from "./solver.js";
import { asRecording } from "./study.js";

/** @type {import("./study.js").Study & {deal: number}} */
const study = embedded("study");
const stage = find("#deal-board");
const layout = new Replay(stage, asRecording(study), { controls: false });

async function watch() {
  const { verdict, solution } = await ask("POST", "analysis/", { deal: study.deal });
  if (verdict !== "winnable") throw new Error(_("The solver has no winning line for this deal."));
  layout.destroy();
  const replay = new Replay(stage, asRecording({ ...study, line: solution }), { keys: true });
  fill(find("#solution-body"), moveList(replay));
  stage.scrollIntoView({ block: "nearest" });
  replay.play();
}

/** The page words the facts itself, so once they exist it is asked for them again. */
async function fetchFacts() {
  const panel = find("#facts");
  panel.focus({ preventScroll: true }); // The button that had the focus is about to go.
  fill(panel, h("p", { class: "loading" }, _("The solver is looking at this deal…")));
  try {
    await factsOf(study.deal);
    const page = await (await fetch(location.pathname)).text();
    const fresh = new DOMParser().parseFromString(page, "text/html");
    fill(panel, ...find("#facts", fresh).childNodes);
    find("#solution").hidden = find("#solution", fresh).hidden;
  } catch (error) {
    fill(panel, errorState(error, fetchFacts));
  }
}

find("#watch").onclick = ({ currentTarget }) => whileBusy(currentTarget, watch);
// Not on loading: a crawler would start a search on each of billions of pages.
document.querySelector("#find-facts")?.addEventListener("click", fetchFacts);
