/** The dialog that gives a position, or a whole game, as text. */

import { api } from "../site/api.js";
import { showDialog } from "../site/dialogs.js";
import { h } from "../site/dom.js";
import { _, pgettext } from "../site/i18n.js";
import { copy } from "../site/share.js";
import { asPaste } from "./study.js";

/** @param {import("./study.js").Study} study @param {number} step */
export async function showExport(study, step) {
  const [here, whole] = await Promise.all(
    [asPaste(study, step), asPaste(study)].map((paste) => api("POST", "imports/preview/", paste)),
  );
  const name = `freecell-${study.deal ?? "layout"}`;
  showDialog(
    { class: "export", "aria-label": _("Export"), closedby: "any" },
    h(
      "form",
      { class: "stack", method: "dialog" },
      h(
        "header",
        { class: "title-row" },
        h("h2", {}, _("Export")),
        h("button", { class: "button quiet small" }, _("Close")),
      ),
      h(
        "div",
        { class: "export-parts" },
        here.position_text &&
          part(
            _("This position"),
            _("As fc-solve reads it"),
            _("This position is copied."),
            here.position_text,
            `${name}-${step}.txt`,
          ),
        part(
          _("The whole game"),
          _("To paste back here"),
          _("The whole game is copied."),
          whole.game_text,
          `${name}.txt`,
        ),
      ),
    ),
  );
}

/** @param {string} title @param {string} note @param {string} copied @param {string} text @param {string} file */
function part(title, note, copied, text, file) {
  const onclick = () => copy(text, copied);
  const rows = Math.min(text.split("\n").length, 15);
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
  return h(
    "div",
    { class: "stack" },
    h(
      "label",
      { class: "field" },
      h("span", {}, title),
      h("span", { class: "muted small" }, note),
      h("textarea", { class: "cards-text", rows, wrap: "off", readonly: true }, text),
    ),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "button small", type: "button", onclick }, pgettext("verb", "Copy")),
      h("a", { class: "button small", href, download: file }, pgettext("verb", "Download")),
    ),
  );
}
