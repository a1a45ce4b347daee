/** What stands beside a puzzle: numbers, a row of right and wrong answers, and a word to guests. */

import { icon } from "../site/components.js";
import { h } from "../site/dom.js";

/** @param {Record<string, import("../site/dom.js").Child>} values By their labels. */
export function figures(values) {
  const each = Object.entries(values).map(([label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value)),
  );
  return h("dl", { class: "key-figures" }, ...each);
}

/** @param {{solved: boolean, puzzle?: string, rating_change?: number}[]} answers Oldest first. */
export function marks(answers) {
  const items = answers.map(({ solved, puzzle, rating_change: change }, index) => {
    const href = puzzle && `/puzzles/${puzzle}/`;
    const mark = h(
      href ? "a" : "span",
      { class: `badge ${solved ? "success" : "error"}`, href },
      h("span", { class: "visually-hidden" }, `${index + 1}: ${solved ? "solved" : "missed"} `),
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
  const why = " to keep your puzzle rating and be listed on the rush's board.";
  return h("p", { class: "muted small" }, h("a", { href }, "Sign up"), why);
}
