/** The question before a game is given up. It is fetched only when there is one to ask. */

import { showDialog } from "../site/dialogs.js";
import { h } from "../site/dom.js";
import { plural } from "../site/format.js";

/** @import { Game } from "./records.js" */

/** @param {Game} game @param {string} cost @param {string} purpose @returns {Promise<boolean>} */
export function agreesToGiveUp(game, cost, purpose) {
  const title = "You have a game in progress";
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
      h("a", back, "Back to that game"),
      h("button", { class: "button danger", value: "yes" }, `Give it up and ${purpose}`),
    ),
  );
  const dialog = showDialog({ "aria-label": title, closedby: "any" }, form);
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "yes");
  });
}

/** As game/_progress.html. @param {Game} game */
function progressOf({ kind, imported, deal, moves }) {
  const position = `An imported position${deal ? ` of deal ${deal}` : ""}`;
  const name = kind === "daily" ? "The daily deal" : imported ? position : `Deal ${deal}`;
  return `${name}, after ${plural(moves, "move")}.`;
}
