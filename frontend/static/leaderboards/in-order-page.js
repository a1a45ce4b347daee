/** /in-order/: skipping deals, and marking those won elsewhere. */

import { api } from "../site/api.js";
import { find, h } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { choose, followPreferences, preferences } from "../site/preferences.js";
import { toast, whileBusy } from "../site/toast.js";
import { loadProgress } from "./in-order.js";

const RANGES_NAMED = 6;

/** @type {HTMLFormElement} */
const form = find("#elsewhere");
/** @type {HTMLTextAreaElement} */
const field = find("#ranges");
/** @type {HTMLInputElement} */
const follow = find("#follow");

followPreferences(() => {
  follow.checked = preferences.in_order;
});
follow.addEventListener("change", () => choose({ in_order: follow.checked }));

find("main").addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-follow]")) choose({ in_order: true });
  const button = target.closest("button");
  const { skip, putBack, unmark } = button?.dataset ?? {};
  if (skip || putBack) whileBusy(button, () => setSkipped(skip ?? putBack ?? "", !!skip));
  if (unmark) whileBusy(button, () => takeOff(unmark));
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, async () => {
    showProblem("");
    try {
      await mark(field.value, event.submitter?.getAttribute("value") !== "unmark");
    } catch (error) {
      showProblem(messageOf(error));
      return field.focus();
    }
    form.reset();
    await redraw();
  });
});

keepForOffline();

/** @param {string} text */
function showProblem(text) {
  find("#ranges-error").textContent = text;
  field.ariaInvalid = text ? "true" : null;
}

/** @param {string} deal @param {boolean} isSkipped */
async function setSkipped(deal, isSkipped) {
  await api(isSkipped ? "POST" : "DELETE", `in-order/skipped/${deal}/`);
  toast(
    isSkipped
      ? _("Deal %(deal)s will wait for you.", { deal })
      : _("Deal %(deal)s is back in its place.", { deal }),
  );
  await redraw();
  (document.getElementById(isSkipped ? "skip" : "come-back-title") ?? find("h1")).focus();
}

/** One press removes what may be years of wins, so it can be undone. @param {string} range */
async function takeOff(range) {
  const undo = h("button", { class: "button small" }, _("Undo"));
  const message = await mark(range, false, [undo]);
  undo.onclick = () =>
    whileBusy(undo, async () => {
      await mark(range, true);
      message.remove();
      await redraw();
    });
  await redraw();
  find("#elsewhere-title").focus();
}

/** Says how the text was read. @param {string} text @param {boolean} won @param {Node[]} [actions] */
async function mark(text, won, actions) {
  /** @type {{read: {first: number, last: number}[]}} */
  const { read } = await api("POST", "in-order/elsewhere/", { ranges: text, won });
  const count = read.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const names = read.map(({ first, last }) => (first === last ? first : `${first}–${last}`));
  const ranges = names.slice(0, RANGES_NAMED).join("; ") + (read[RANGES_NAMED] ? " …" : "");
  const words = won
    ? ngettext("Marked %(count)s deal: %(ranges)s", "Marked %(count)s deals: %(ranges)s", count, {
        ranges,
      })
    : ngettext(
        "Unmarked %(count)s deal: %(ranges)s",
        "Unmarked %(count)s deals: %(ranges)s",
        count,
        { ranges },
      );
  return toast(words, { actions, seconds: actions ? 15 : 8 });
}

/** The server draws the page, and its changing parts replace those on show. */
async function redraw() {
  keepForOffline();
  const answer = await fetch(location.href).catch(() => null);
  if (!answer?.ok) throw new Error(_("The change is saved. Reload the page to see it."));
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of document.querySelectorAll("[data-live]")) {
    part.replaceWith(find(`#${part.id}`, fresh));
  }
  find("[value=unmark]", form).hidden = !document.querySelector("[data-unmark]");
}

function keepForOffline() {
  loadProgress().catch(() => {});
}
