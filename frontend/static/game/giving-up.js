/** The question before a game is given up. It is fetched only when there is one to ask. */

import { showDialog } from "../site/dialogs.js";
import { h } from "../site/dom.js";
import { _, ngettext } from "../site/i18n.js";

/** @import { Game } from "./records.js" */

/** @param {Game} game @param {string} cost @param {string} goAhead @returns {Promise<boolean>} */
export function agreesToGiveUp(game, cost, goAhead) {
  const title = _("You have a game in progress");
  const back = { class: "button primary", href: `/games/${game.id}/`, autofocus: true };
  const form = h(
    "form",
    { class: "stack", method: "dialog" },
    h("h2", {}, title),
    h("p", { class: "muted" }, progressOf(game)),
    cost !== "" && h("p", { class: "notice warning" }, cost),
    h(
      "div",
      { class: "answers" },
      h("a", back, _("Back to that game")),
      h("button", { class: "button danger", value: "yes" }, goAhead),
    ),
  );
  const dialog = showDialog({ "aria-label": title, closedby: "any" }, form);
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** As game/_progress.html. @param {Game} game */
function progressOf({ kind, imported, deal, moves }) {
  if (kind === "daily")
    return ngettext(
      "The daily deal, after %(count)s move.",
      "The daily deal, after %(count)s moves.",
      moves,
    );
  if (!imported)
    return ngettext(
      "Deal %(deal)s, after %(count)s move.",
      "Deal %(deal)s, after %(count)s moves.",
      moves,
      { deal },
    );
  if (deal)
    return ngettext(
      "An imported position of deal %(deal)s, after %(count)s move.",
      "An imported position of deal %(deal)s, after %(count)s moves.",
      moves,
      { deal },
    );
  return ngettext(
    "An imported position, after %(count)s move.",
    "An imported position, after %(count)s moves.",
    moves,
  );
}
