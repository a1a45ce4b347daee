/** /friends/ for a guest, who has only blocks. */

import { api } from "../site/api.js";
import { avatar, emptyState, keepFresh, listRow, playerName } from "../site/components.js";
import { find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { relationButtons } from "./relations.js";

/** @import { Acquaintance } from "./relations.js" */

const REFRESH_MS = 60_000;

const refresh = keepFresh(find("#blocked"), () => api("GET", "friends/"), list, REFRESH_MS);

/** @param {{results: Acquaintance[]}} blocked @returns {HTMLElement[]} */
function list({ results }) {
  if (!results.length) return [emptyState("people", _("You have blocked nobody."))];
  const rows = results.map((other) =>
    listRow(avatar(other.name), playerName(other), false, ...relationButtons(other, refresh)),
  );
  return [h("ul", { class: "rows" }, ...rows)];
}
