import { wireRaceButtons } from "../race/finding.js";
import { dealNumber } from "./deal-number.js";
import { find } from "./dom.js";
import "./illustrations.js";
import { whileBusy } from "./toast.js";

wireRaceButtons();

/** @type {HTMLInputElement} */
const field = find("#deal-number");
field.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, () => location.assign(`/play/${dealNumber(field.value)}/`));
});
