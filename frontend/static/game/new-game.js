/** The New game dialog, and the choices in it that the next deal inherits. */

import { loadInOrder } from "../leaderboards/extension.js";
import { find } from "../site/dom.js";
import { dealNumber, messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { choose, preferences } from "../site/preferences.js";
import { recall, remember } from "../site/storage.js";
import { costOfGivingUp } from "./dealing.js";
import { isWon } from "./rules/play.js";
import { part } from "./win-screen.js";

/** @import { GameOptions, TableApi } from "./types.js" */

export class NewGameDialog {
  #dialog = /** @type {HTMLDialogElement} */ (part("new-game"));
  #form = /** @type {HTMLFormElement} */ (part("new-game-form"));
  #table;
  #deal;
  /** The game whose cost is on show. @type {string[]} */
  #agreed = [];

  /** @param {Readonly<TableApi>} table @param {(options: GameOptions, agreed: string[]) => Promise<void>} deal */
  constructor(table, deal) {
    this.#table = table;
    this.#deal = deal;
    this.#form.addEventListener("submit", (event) => this.#submit(event));
  }

  /** For another game like the one on the table. @returns {GameOptions} */
  get usualOptions() {
    return preferences.in_order ? { pool: "order" } : this.#lastChoices;
  }

  get #lastChoices() {
    const chosen = recall("new-game") ?? {};
    const free_cells = this.#table.game?.free_cells ?? chosen.free_cells;
    return chosen.free_cells === free_cells ? chosen : { free_cells };
  }

  open() {
    for (const [name, value] of Object.entries({ difficulty: "", ...this.#lastChoices })) {
      const field = this.#form.elements.namedItem(name);
      if (name !== "pool" && field && "value" in field) field.value = String(value);
    }
    part("deal-error").textContent = "";
    this.#table.cancelMove();
    this.#warn();
    this.#offerInOrder();
    this.#dialog.showModal();
  }

  #offerInOrder() {
    const [classic, order] = ["classic", "order"].map((pool) =>
      find(`[value=${pool}]`, this.#form),
    );
    for (const button of [classic, order]) {
      button.autofocus = button.classList.toggle(
        "primary",
        (button === order) === preferences.in_order,
      );
    }
    // The button works without its number.
    loadInOrder()
      .then(({ describeChoice }) => describeChoice(order))
      .catch(() => {});
  }

  async #warn() {
    const { game, play } = this.#table;
    const warning = part("leaving");
    const isSolo = game?.kind === "solo" || game?.kind === "daily";
    const running = game?.status === "playing" && isSolo && play && !isWon(play.position);
    // A move that was taken back still counts as one.
    warning.hidden = !(
      running &&
      (game.version || play.done || play.undone || game.kind === "daily")
    );
    warning.textContent = _("Dealing gives up the game on the table.");
    /** @type {string[]} */
    const agreed = [];
    this.#agreed = agreed;
    if (!game || warning.hidden) return;
    try {
      await this.#table.saved();
      const cost = await costOfGivingUp(game.id);
      if (!cost || agreed !== this.#agreed) return;
      warning.textContent = `${_("Dealing ends this game.")} ${cost}`;
      agreed.push(game.id);
    } catch {
      // The cost is not on show, so dealing will ask.
    }
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const { deal, autoplay, ...fields } = Object.fromEntries(
      new FormData(this.#form, event.submitter),
    );
    const chosen = { ...fields, free_cells: Number(fields.free_cells) };
    try {
      const options = fields.pool ? chosen : { ...chosen, deal: dealNumber(String(deal)) };
      const before = this.#table.game;
      const inOrder = fields.pool === "order";
      await this.#deal(inOrder ? { pool: "order" } : options, [...this.#agreed]);
      if (this.#table.game?.id !== before?.id) {
        if (!inOrder) remember("new-game", chosen);
        // A deal by number, such as one to come back to, leaves the order as it is.
        if (fields.pool && inOrder !== preferences.in_order) choose({ in_order: inOrder });
      }
      this.#dialog.close();
    } catch (error) {
      part("deal-error").textContent = messageOf(error);
    }
  }
}
