/** What stands beside a puzzle: numbers, a row of right and wrong answers, and a word to guests. */

import { icon } from "../site/components.js";
import { h } from "../site/dom.js";
import { _, pgettext, withElements } from "../site/i18n.js";

/** @param {...[label: string, value: import("../site/dom.js").Child]} values */
export function figures(...values) {
  const each = values.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "key-figures" }, ...each);
}

/** @param {{solved: boolean, puzzle?: string, rating_change?: number}[]} answers Oldest first. */
export function marks(answers) {
  const items = answers.map(({ solved, puzzle, rating_change: change }, index) => {
    const href = puzzle && `/puzzles/${puzzle}/`;
    const values = { number: index + 1 };
    const label = solved ? _("%(number)s: solved", values) : _("%(number)s: missed", values);
    const mark = h(
      href ? "a" : "span",
      { class: `badge ${solved ? "success" : "error"}`, href },
      h("span", { class: "visually-hidden" }, `${label} `),
      change === undefined ? icon(solved ? "check" : "close") : signed(change),
    );
    return h("li", {}, mark);
  });
  return items.length > 0 && h("ol", { class: "plain-list puzzle-marks" }, ...items);
}

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

export function signUpNote() {
  const { player, guest } = document.body.dataset;
  if (player && guest === undefined) return false;
  const href = `/accounts/signup/?next=${encodeURIComponent(location.pathname)}`;
  const text = _("%(sign_up)s to keep your puzzle rating and be listed on the rush's board.");
  const sign_up = h("a", { href }, pgettext("a link that starts a sentence", "Sign up"));
  return h("p", { class: "muted small" }, ...withElements(text, { sign_up }));
}
