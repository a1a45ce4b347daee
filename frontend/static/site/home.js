import { wireRaceButtons } from "../race/open-room.js";
import { api } from "./api.js";
import { find } from "./dom.js";
import { dealNumber } from "./format.js";
import "./illustrations.js";
import { whileBusy } from "./toast.js";

wireRaceButtons();
// The page is whole without this, and /races/ lists the same room.
if (document.body.dataset.player) pointToRunningRace().catch(() => {});

/** @type {HTMLInputElement} */
const field = find("#deal-number");
field.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, () => location.assign(`/play/${dealNumber(field.value)}/`));
});

/** For a racer who has changed device, or wandered off. */
async function pointToRunningRace() {
  /** @type {{mine: {code: string, phase: string}[]}} */
  const { mine } = await api("GET", "races/");
  const running = mine.find(({ phase }) => phase !== "lobby");
  if (!running) return;
  find("#racing a").setAttribute("href", `/races/${running.code}/`);
  find("#racing").hidden = false;
}
