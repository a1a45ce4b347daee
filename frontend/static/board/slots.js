/** The outline under each pile, which is also what a keyboard or a screen reader works with. */

import { nameOf, SUIT_WORDS } from "../cards/cards.js";
import { SUIT_PATHS } from "../cards/glyphs.js";
import { _ } from "../site/i18n.js";
import { isCell, isColumn, isFoundation } from "./piles.js";

/** @import { Layout, Point } from "./layout.js" */

/** @param {string} pile */
export function pileName(pile) {
  if (isColumn(pile)) return _("column %(number)s", { number: pile });
  if (isCell(pile)) return _("free cell %(letter)s", { letter: pile });
  return _("%(suit)s foundation", { suit: SUIT_WORDS[pile] });
}

export class Slot {
  group = document.createElement("div");
  #contents = "?";

  /** @param {string} pile @param {boolean} interactive */
  constructor(pile, interactive) {
    this.element = document.createElement(interactive ? "button" : "div");
    this.element.className = isColumn(pile) ? "slot is-column" : "slot";
    this.element.dataset.pile = this.pile = pile;
    if (interactive) this.element.tabIndex = pile === "1" ? 0 : -1;
    else this.element.role = "img";
    if (isFoundation(pile)) {
      this.element.innerHTML = `<svg viewBox="-11 -11 22 22" aria-hidden="true"><path d="${SUIT_PATHS[pile]}"/></svg>`;
    }
    Object.assign(this.group, { role: "group", ariaLabel: pileName(pile) });
    this.group.append(this.element);
  }

  /** @param {Layout} layout @param {Point} point */
  place({ cardWidth, cardHeight }, { x, y }) {
    const [left, top, width, height] = [x, y, cardWidth, cardHeight].map((n) => `${n}px`);
    Object.assign(this.element.style, { left, top, width, height });
  }

  /** @param {string[]} cards @param {string} idPrefix Of the cards' elements. */
  describe(cards, idPrefix) {
    if (cards.join() === this.#contents) return;
    this.#contents = cards.join();
    const named = (isColumn(this.pile) ? cards : cards.slice(-1)).map(nameOf);
    const pile = pileName(this.pile);
    this.element.ariaLabel = named.length
      ? `${pile}: ${named.reduce((below, card) => _("%(card)s, on %(below)s", { card, below }))}`
      : _("%(pile)s: empty", { pile });
    this.group.setAttribute("aria-owns", cards.map((card) => idPrefix + card).join(" "));
  }
}
