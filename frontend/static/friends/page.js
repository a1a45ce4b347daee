/** /friends/ */

import { api } from "../site/api.js";
import {
  avatar,
  emptyState,
  errorState,
  keepFresh,
  listRow,
  playerName,
} from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { _, pgettext } from "../site/i18n.js";
import { describeRivalry, relationButtons } from "./relations.js";

/** @import { Acquaintance, Rivalry } from "./relations.js" */

const REFRESH_MS = 10_000;
const TYPING_PAUSE_MS = 200;
const GROUPS = {
  asking: _("Asking to be your friend"),
  friend: _("Your friends"),
  asked: _("Waiting for an answer"),
  blocked: pgettext("players, as a heading", "Blocked"),
};

/** @type {HTMLInputElement} */
const field = find("#friend-search");
const found = find("#found");
const invitation = [...found.childNodes];

const refresh = keepFresh(
  find("#acquaintances"),
  () => Promise.all([api("GET", "friends/"), api("GET", "rivals/")]),
  ([people, rivals]) => groups(people.results, rivals.results),
  REFRESH_MS,
);
document.addEventListener("notice", refreshAll);

let typing = 0;
field.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(search, TYPING_PAUSE_MS);
});

/** @returns {Promise<unknown>} */
function refreshAll() {
  return Promise.all([refresh(), search()]);
}

async function search() {
  const start = field.value.trim();
  const shown = start ? [await matches(start)] : invitation;
  if (start === field.value.trim()) fill(found, ...shown);
}

/** @param {string} start */
async function matches(start) {
  try {
    /** @type {{results: Acquaintance[]}} */
    const { results } = await api("GET", `players/?q=${encodeURIComponent(start)}`);
    if (!results.length)
      return emptyState("search", _("Nobody’s name starts with “%(start)s”.", { start }));
    return h("ul", { class: "rows" }, ...results.map((other) => row(other)));
  } catch (error) {
    return errorState(error, search);
  }
}

/** @param {Acquaintance[]} people @param {Rivalry[]} rivalries */
function groups(people, rivalries) {
  const onlineFirst = people.toSorted((a, b) => Number(b.online) - Number(a.online));
  /** @param {Acquaintance} other */
  const detail = ({ relation, online, username }) =>
    relation === "friend" &&
    `${online ? _("Online") : _("Offline")} · ${describeRivalry(rivalries.find((r) => r.username === username))}`;
  return Object.entries(GROUPS).map(([relation, title]) => {
    const members = onlineFirst.filter((other) => other.relation === relation);
    if (!members.length && relation !== "friend") return null;
    const list = members.length
      ? h("ul", { class: "rows" }, ...members.map((other) => row(other, detail(other))))
      : emptyState("people", _("No friends yet. Find one by name, and you can race in one click."));
    return h("section", { class: "panel" }, h("h2", {}, title), list);
  });
}

/** @param {Acquaintance} other @param {string | false} [detail] */
function row(other, detail = false) {
  const buttons = h("span", { class: "actions tight" }, ...relationButtons(other, refreshAll));
  return listRow(avatar(other.name, other.online), playerName(other), detail, buttons);
}
