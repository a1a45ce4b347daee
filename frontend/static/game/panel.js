/** All that surrounds the cards: the figures, the buttons, the messages and the settings. */

import { find } from "../site/dom.js";
import { choose, followPreferences, preferences } from "../site/preferences.js";
import { canMove, finishingMoves } from "./rules/choices.js";
import { isWon } from "./rules/play.js";
import { runLimit } from "./rules/rules.js";

/** @import { Table } from "./table.js" */

const SAVING = { saved: "Saved", saving: "Saving", unsaved: "Not saved yet" };
const MESSAGE_MS = 4500;

export class Panel {
  #table;
  /** @type {Map<string, HTMLElement>} */
  #parts = new Map();
  #messageTimer = 0;

  /** @param {Table} table @param {AbortSignal} signal */
  constructor(table, signal) {
    this.#table = table;
    for (const part of table.root.querySelectorAll("[data-part]")) {
      if (part instanceof HTMLElement) this.#parts.set(part.dataset.part ?? "", part);
    }
    bindSettings(table.root, signal);
  }

  /** @param {string} name */
  part(name) {
    return this.#parts.get(name) ?? find(`[data-part="${name}"]`, this.#table.root);
  }

  /** Touches only what has changed, so that a move costs the page as little as can be. */
  render() {
    const { game, play, playable, saving, paused } = this.#table;
    const position = play?.position;
    const cells = game && game.free_cells < 4 ? ` · ${game.free_cells} of 4 cells` : "";
    this.#write("deal", game?.deal ? `#${game.deal}${cells}` : "–");
    this.#write("moves", `${play?.moves ?? 0}`);
    const hasEmptyColumn = position?.columns.some((column) => !column.length);
    const limits = position && !isWon(position) ? [false, ...(hasEmptyColumn ? [true] : [])] : [];
    const shown = limits.map((intoEmpty) => position && runLimit(position, intoEmpty));
    this.#write("limit", shown.join(" / ") || "–");
    this.#write("saving", game ? SAVING[saving] : "");
    this.part("saving").classList.toggle("is-unsaved", saving === "unsaved");

    const takesBack = playable && !!game?.allow_undo;
    this.#enable("undo", takesBack && !!play?.done);
    this.#enable("redo", takesBack && !!play?.undone);
    this.#enable("restart", takesBack && !!play?.done);
    this.#enable("pause", playable || paused);
    this.#reveal("finish", playable && !!position && finishingMoves(position).length > 0);
    this.#reveal("stuck", playable && !!position && !canMove(position));
    this.#reveal("paused", paused);
  }

  /** Shows a passing message, or clears it. @param {string} text */
  notify(text) {
    clearTimeout(this.#messageTimer);
    this.#write("message", text);
    if (text) this.#messageTimer = setTimeout(() => this.notify(""), MESSAGE_MS);
  }

  /** @param {string} name @param {string} text */
  #write(name, text) {
    const part = this.part(name);
    if (part.textContent !== text) part.textContent = text;
  }

  /** @param {string} name @param {boolean} shown */
  #reveal(name, shown) {
    this.part(name).toggleAttribute("hidden", !shown);
  }

  /** @param {string} action @param {boolean} enabled */
  #enable(action, enabled) {
    for (const button of this.#table.root.querySelectorAll(`[data-action="${action}"]`)) {
      button.toggleAttribute("disabled", !enabled);
    }
  }
}

/** An input marked data-preference shows and sets the preference that it is named after. @param {HTMLElement} root @param {AbortSignal} signal */
function bindSettings(root, signal) {
  const inputs = [...root.querySelectorAll("input")].filter((input) =>
    input.closest("[data-preferences]"),
  );
  for (const input of inputs) {
    const choice = () => ({ [input.name]: input.type === "radio" ? input.value : input.checked });
    input.addEventListener("change", () => choose(choice()), { signal });
  }
  followPreferences(() => {
    for (const input of inputs) {
      const chosen = preferences[/** @type {keyof typeof preferences} */ (input.name)];
      input.checked = input.type === "radio" ? chosen === input.value : chosen === true;
    }
  }, signal);
}
