/** The fields of templates/race/_terms.html. */

import { find, h } from "../site/dom.js";
import { dealNumber } from "../site/format.js";
import { durationOf } from "./races.js";

/** @import { Race } from "./races.js" */

/** As the API takes them. Throws on a deal that is no number. @param {HTMLFormElement} form */
export function readTerms(form) {
  const { deal, difficulty, visibility, allow_undo, ...counts } = Object.fromEntries(
    new FormData(form),
  );
  return {
    ...Object.fromEntries(
      Object.entries(counts).map(([name, value]) => [name, value ? Number(value) : null]),
    ),
    deal: String(deal).trim() ? dealNumber(String(deal)) : null,
    // A match under way disables the field, which then has no value.
    difficulty: difficulty === undefined ? undefined : difficulty || null,
    visibility,
    allow_undo: allow_undo === "yes",
  };
}

/** A deal's number and a difficulty each take the other's place. @param {HTMLFormElement} form */
export function keepOneChoiceOfDeal(form) {
  const fields = ["deal", "difficulty"].map(
    (name) => /** @type {HTMLInputElement} */ (find(`[name="${name}"]`, form)),
  );
  fields.forEach((field, i) => {
    field.addEventListener("input", () => {
      if (field.value && !fields[1 - i].disabled) fields[1 - i].value = "";
    });
  });
}

/** Leaves alone a field that is being typed in. @param {HTMLFormElement} form @param {Race} race */
export function writeTerms(form, race) {
  const { visibility, best_of, time_limit_s, countdown_s } = race;
  const choices = {
    visibility,
    best_of,
    time_limit_s,
    countdown_s,
    difficulty: race.difficulty ?? "",
    allow_undo: race.allow_undo ? "yes" : "no",
    broadcast_delay_s: race.broadcast_delay_s ?? "",
  };
  for (const [name, value] of Object.entries(choices)) {
    /** @type {HTMLSelectElement} */
    const select = find(`[name="${name}"]`, form);
    // A room opened through the API can have any number of seconds.
    if (![...select.options].some((option) => option.value === String(value)))
      select.append(h("option", { value }, durationOf(Number(value))));
    select.value = String(value);
    select.disabled =
      ["best_of", "broadcast_delay_s", "difficulty"].includes(name) && race.round > 1;
  }
  /** @type {HTMLInputElement} */
  const deal = find('[name="deal"]', form);
  if (deal !== document.activeElement) deal.value = String(race.deal ?? "");
}
