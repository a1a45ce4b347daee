/** One racer's name, count and bar. It is updated in place, many times a second. */

import { h } from "../site/dom.js";
import { ordinal, plural } from "../site/format.js";
import { redraw } from "../site/parts.js";
import { inOrder, outcomeOf, painted } from "./races.js";

/** @import { Entrant, Race } from "./races.js" */

export class Standing {
  #name = h("strong", { class: "standing-name" });
  #outcome = h("span", { class: "standing-outcome" });
  #detail = h("span", { class: "standing-detail" });
  #bar = h("span", { class: "standing-bar" });
  element = h("li", { class: "standing" }, this.#name, this.#outcome, this.#bar, this.#detail);

  /** @param {Race} race @param {Entrant} entrant */
  show(race, entrant) {
    const { username, name, status, connected, place, home, moves } = entrant;
    const isAway =
      !connected && username !== race.you && (status === "playing" || status === "waiting");
    const details = [place && ordinal(place), plural(moves, "move"), isAway && "disconnected"];
    write(this.#name, username === race.you ? `${name} (you)` : name);
    write(this.#outcome, outcomeOf(entrant));
    write(this.#detail, details.filter(Boolean).join(" · "));
    this.element.classList.toggle("is-mine", username === race.you);
    this.#bar.style.setProperty("--done", String(home / 52));
    Object.assign(this.element.dataset, { entrant: username, status, home, away: isAway });
  }
}

/**
 * Keeps one row for each entrant in a list.
 * @template {Standing} Row
 * @param {Element} list @param {() => Row} make @param {boolean} ranked Or else in seating order.
 * @returns {(race: Race) => void}
 */
export function standingsIn(list, make, ranked) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  return (race) => {
    const entrants = ranked ? inOrder(race) : race.entrants;
    const elements = entrants.map((entrant) => {
      const row = rows.get(entrant.username) ?? make();
      if (!rows.has(entrant.username)) painted(row.element, race, entrant.username);
      rows.set(entrant.username, row);
      row.show(race, entrant);
      return row.element;
    });
    redraw(
      list,
      entrants.map(({ username }) => username),
      () => elements,
    );
  };
}

/** @param {Element} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
