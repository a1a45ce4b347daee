/** The dialog in which a player reports another player, or something of theirs. */

import { api } from "../site/api.js";
import { showDialog } from "../site/dialogs.js";
import { fill, h } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { toast } from "../site/toast.js";

/** @typedef {Record<string, string | number>} Target One field of `POST reports/`, like `game`. */

const MAX_LENGTH = 1000;
const LABELS = {
  cheating: _("Cheating"),
  abuse: _("Abuse or harassment"),
  spam: _("Spam"),
  name: _("Offensive or misleading name"),
  other: _("Something else"),
};

/** @param {Target} target */
export function openReport(target) {
  const problem = h("p", { class: "error-text", role: "alert", hidden: true });
  const send = h("button", { class: "button primary" }, _("Send report"));
  const [title, categories] = wording(target);
  const form = h(
    "form",
    { class: "stack", onsubmit: submit },
    h("h2", { id: "report-title" }, title),
    h("div", { role: "radiogroup", "aria-label": _("What is wrong") }, ...categories.map(choice)),
    h(
      "label",
      { class: "field" },
      h("span", {}, _("What should a moderator look at? (optional)")),
      h("textarea", { name: "text", rows: 3, maxlength: MAX_LENGTH }),
    ),
    h(
      "p",
      { class: "muted small" },
      _("The player is not told who reported them."),
      " ",
      h("a", { href: "/fair-play/", target: "_blank" }, _("How fair play works")),
    ),
    problem,
    h(
      "div",
      { class: "actions" },
      send,
      h("button", { class: "button", type: "button", onclick: () => dialog.close() }, _("Cancel")),
    ),
  );
  const dialog = showDialog({ "aria-labelledby": "report-title" }, form);

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    if (send.ariaBusy) return;
    send.ariaBusy = "true";
    try {
      await api("POST", "reports/", { ...target, ...Object.fromEntries(new FormData(form)) });
      dialog.close();
      toast(_("Thank you. A moderator will look at it."));
    } catch (error) {
      fill(problem, messageOf(error));
      problem.hidden = false;
    } finally {
      send.ariaBusy = null;
    }
  }
}

/** @param {Target} target @returns {[string, (keyof typeof LABELS)[]]} */
function wording(target) {
  if ("game" in target) return [_("Report this game"), ["cheating", "other"]];
  if ("message" in target) return [_("Report this message"), ["abuse", "spam", "other"]];
  if ("player" in target)
    return [
      _("Report %(name)s", { name: target.player }),
      ["cheating", "abuse", "spam", "name", "other"],
    ];
  /** @type {Record<string, string>} */
  const titles = {
    club: _("Report this club"),
    tournament: _("Report this tournament"),
    series: _("Report this series"),
  };
  return [titles[Object.keys(target)[0]], ["name", "abuse", "spam", "other"]];
}

/** @param {keyof typeof LABELS} value */
function choice(value) {
  const input = h("input", { type: "radio", name: "category", value, required: true });
  return h("label", { class: "check" }, input, LABELS[value]);
}
