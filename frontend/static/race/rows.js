/** Players in a list, each with a count, a bar and perhaps a board. */

import { Miniature } from "../board/miniature.js";
import { redraw } from "../site/components.js";
import { h, setText } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, pgettext } from "../site/i18n.js";
import { paint } from "./chart.js";
import { durationOf } from "./races.js";

/**
 * @typedef {object} Row
 * @property {string} username
 * @property {string} name
 * @property {number} hue
 * @property {string} outcome
 * @property {string} detail
 * @property {string} status
 * @property {number} home
 * @property {number} [maximum] Of `home`; 52 unless given.
 * @property {import("../board/piles.js").Position} [board]
 * @property {boolean} [isMine]
 * @property {boolean} [isAway]
 */

/** One player's name, count and bar. It is updated in place, many times a second. */
export class Standing {
  #name = h("strong", { class: "standing-name" });
  #outcome = h("span", { class: "standing-outcome" });
  #detail = h("span", { class: "standing-detail" });
  #bar = h("span", { class: "standing-bar" });
  element = h("li", { class: "standing" }, this.#name, this.#outcome, this.#bar, this.#detail);

  /** @param {Row} row */
  show({ username, name, hue, outcome, detail, status, home, maximum = 52, isMine, isAway }) {
    setText(this.#name, name);
    setText(this.#outcome, outcome);
    setText(this.#detail, detail);
    paint(this.element, hue).classList.toggle("is-mine", !!isMine);
    this.#bar.style.setProperty("--done", String(home / maximum));
    Object.assign(this.element.dataset, { entrant: username, status, home, away: !!isAway });
  }

  destroy() {}
}

/** A standing with the player's board, where that may be seen. */
export class Tile extends Standing {
  #felt = h("div", { class: "standing-board felt" });
  /** @type {Miniature | null} */
  #miniature = null;
  /** @type {Row["board"]} */
  #shown;

  /** @param {Row} row */
  show(row) {
    super.show(row);
    this.element.classList.add("panel");
    this.#felt.hidden = !row.board;
    if (!row.board || row.board === this.#shown) return;
    if (!this.#miniature) this.element.append(this.#felt);
    this.#miniature ??= new Miniature(this.#felt);
    this.#shown = row.board;
    this.#miniature.show(row.board);
  }

  destroy() {
    this.#miniature?.destroy();
  }
}

/**
 * Keeps one element for each row in a list.
 * @param {Element} list @param {() => Standing} make
 * @returns {(rows: Row[]) => void}
 */
export function rowsIn(list, make) {
  /** @type {Map<string, Standing>} */
  const standings = new Map();
  return (rows) => {
    const usernames = rows.map(({ username }) => username);
    for (const [username, standing] of standings) {
      if (!usernames.includes(username) && standings.delete(username)) standing.destroy();
    }
    const elements = rows.map((row) => {
      const standing = standings.get(row.username) ?? make();
      standings.set(row.username, standing);
      standing.show(row);
      return standing.element;
    });
    redraw(list, usernames, () => elements);
  };
}

/** @param {number} delayS @param {number} clockMs @param {boolean} hasBoards */
export function noteOnDelay(delayS, clockMs, hasBoards) {
  const behind = _("Boards are shown %(duration)s behind.", { duration: durationOf(delayS) });
  if (hasBoards) return `${behind} ${_("The counts and the chart are live.")}`;
  const time = clock(delayS * 1000 - clockMs + 999);
  return `${behind} ${pgettext("delayed boards", "They appear in %(time)s.", { time })}`;
}
