import { wireRaceButtons } from "../race/open-room.js";
import { api, lazily } from "./api.js";
import { confirmed } from "./dialogs.js";
import { find } from "./dom.js";
import { dealNumber } from "./format.js";
import { _ } from "./i18n.js";
import "./illustrations.js";
import { whileBusy } from "./toast.js";
import "./whats-on.js";

wireRaceButtons();

/** @type {HTMLInputElement} */
const field = find("#deal-number");
field.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, () => location.assign(`/play/${dealNumber(field.value)}/`));
});

const loadDealing = lazily(() => import("../game/dealing.js"));
for (const button of document.querySelectorAll("[data-give-up]")) {
  const id = button.getAttribute("data-give-up") ?? "";
  button.addEventListener("click", () => whileBusy(button, () => giveUp(id)));
}

/** @param {string} id A game that was set aside. */
async function giveUp(id) {
  const text = await (await loadDealing()).costOfGivingUp(id);
  const words = { title: _("Give up this game?"), text, yes: _("Give it up"), no: _("Keep it") };
  if (text && !(await confirmed(words))) return;
  if (text) await api("POST", `games/${id}/abandon/`);
  location.reload();
}
