/** All that surrounds the cards: the figures, the buttons, the messages and the settings. */

import { afterPaint, fill, find, h, setText } from "../site/dom.js";
import { _, number } from "../site/i18n.js";
import { choose, followPreferences, preferences } from "../site/preferences.js";
import { canMove, finishingMoves } from "./rules/choices.js";
import { isWon } from "./rules/play.js";
import { runLimit } from "./rules/rules.js";

/** @import { Table } from "./table.js" */

const SAVING = { saved: _("Saved"), saving: _("Saving"), unsaved: _("Not saved yet") };
const MESSAGE_MS = 4500;
const ANNOUNCE_AFTER_MS = 150;

export class Panel {
  #table;
  /** @type {Map<string, HTMLElement>} */
  #parts = new Map();
  #buttons;
  /** @type {Element | null} */
  #notice = null;
  #messageTimer = 0;
  #announceTimer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    this.#buttons = [...table.root.querySelectorAll("button")].filter(
      ({ dataset }) => dataset.action,
    );
    for (const part of table.root.querySelectorAll("[data-part]")) {
      if (part instanceof HTMLElement) this.#parts.set(part.dataset.part ?? "", part);
    }
    bindSettings(table.root);
    // The address changes with each deal, and a change of language must come back to this one.
    document.addEventListener("submit", ({ target }) => {
      if (target instanceof Element && target.matches(".languages"))
        find("[name=next]", target).setAttribute("value", location.pathname + location.search);
    });
  }

  /** @param {string} name */
  part(name) {
    return this.#parts.get(name) ?? find(`[data-part="${name}"]`, this.#table.root);
  }

  /** Touches only what has changed, so that a move costs the page as little as can be. */
  render() {
    const { game, play, playable, paused, saving, obstacle } = this.#table;
    const takesBack = playable && !!game?.allow_undo;
    /** @type {Record<string, unknown>} */
    const enabled = {
      undo: takesBack && play?.done,
      redo: takesBack && play?.undone,
      restart: takesBack && play?.done,
      pause: playable || paused,
    };
    for (const button of this.#buttons) {
      const action = button.dataset.action ?? "";
      if (action in enabled) button.toggleAttribute("disabled", !enabled[action]);
    }
    this.#reveal("paused", paused);
    this.#reveal("finish", playable && !!play && finishingMoves(play.position).length > 0);
    this.#reveal("refused", !!obstacle);
    if (obstacle) {
      setText(find("p", this.part("refused")), obstacle.message);
      this.#reveal("sign-in", "code" in obstacle && obstacle.code === "signed_out");
    }
    this.part("saving").dataset.state = saving;
    // New text means a layout, which a card in play should not wait for.
    if (playable && play?.done) afterPaint(() => this.#writeFigures());
    else this.#writeFigures();
  }

  /**
   * For screen readers. Of several in quick succession, only the last is worded and read.
   * @param {string | (() => string)} text
   */
  announce(text) {
    clearTimeout(this.#announceTimer);
    this.#announceTimer = setTimeout(
      () => this.part("announcer").replaceChildren(typeof text === "string" ? text : text()),
      ANNOUNCE_AFTER_MS,
    );
  }

  #writeFigures() {
    const { game, play, playable, saving } = this.#table;
    setText(this.part("deal"), game?.deal ? `#${game.deal}` : "–");
    this.part("deal").classList.toggle("is-long", (game?.deal ?? 0) >= 1e7);
    setText(this.part("moves"), number(play?.moves ?? 0));
    setText(this.part("limit"), play && !isWon(play.position) ? limits(play.position) : "–");
    setText(this.part("saving"), game ? SAVING[saving] : "");
    this.part("saving").classList.toggle("is-unsaved", saving === "unsaved");
    this.#reveal("stuck", !this.#notice && playable && !!play && !canMove(play.position));
  }

  /** It stands in for "No move is left", which offers less. @param {import("../site/dom.js").Child[]} content */
  showNotice(content) {
    if (!content.length && !this.#notice) return;
    this.#notice = content.length
      ? h("div", { class: "table-notice", role: "status" }, ...content)
      : null;
    fill(this.part("notices"), this.#notice);
    this.#writeFigures();
  }

  /** Shows a passing message, or clears it. @param {string} text */
  notify(text) {
    clearTimeout(this.#messageTimer);
    setText(this.part("message"), text);
    if (text) this.#messageTimer = setTimeout(() => this.notify(""), MESSAGE_MS);
  }

  /** @param {string} name @param {boolean} shown */
  #reveal(name, shown) {
    this.part(name).toggleAttribute("hidden", !shown);
  }
}

/** Onto a card, and into an empty column if there is one. @param {import("../board/piles.js").Position} position */
function limits(position) {
  const anyEmpty = position.columns.some((column) => !column.length);
  return runLimit(position) + (anyEmpty ? ` / ${runLimit(position, true)}` : "");
}

/** An input marked data-preference shows and sets the preference that it is named after. @param {HTMLElement} root */
function bindSettings(root) {
  const inputs = [...root.querySelectorAll("input")].filter((input) =>
    input.closest("[data-preferences]"),
  );
  for (const input of inputs) {
    const choice = () => ({ [input.name]: input.type === "radio" ? input.value : input.checked });
    input.addEventListener("change", () => choose(choice()));
  }
  followPreferences(() => {
    for (const input of inputs) {
      const chosen = preferences[/** @type {keyof typeof preferences} */ (input.name)];
      input.checked = input.type === "radio" ? chosen === input.value : chosen === true;
    }
  });
}
