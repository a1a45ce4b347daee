/** What only a solo game has: dealing the next one, and the win screen. */

import { CELLS } from "../board/piles.js";
import { api } from "../site/api.js";
import { find } from "../site/dom.js";
import { dealNumber, messageOf, plural, resultTime } from "../site/format.js";
import { preferences } from "../site/preferences.js";
import { share } from "../site/share.js";
import { whileBusy } from "../site/toast.js";
import { freshRecord } from "./records.js";
import { isWon } from "./rules/play.js";
import { sendLeftovers } from "./session.js";

/** @import { Game } from "./records.js" */
/** @import { Table } from "./table.js" */
/** The new-game form's fields, as `POST games/` takes them. @typedef {Record<string, unknown>} Wish */

/** On a small board the screen covers the celebration, so it comes later. */
const WIN_SCREEN_AFTER_MS = { roomy: 700, compact: 2200 };

export class Solo {
  /** Makes the game that was wished for. An extension may wrap it. @type {(wish: Wish) => Promise<Game>} */
  create = (wish) => api("POST", "games/", wish);
  #table;
  #winTimer = 0;
  #dealing = false;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    Object.assign(table.actions, {
      newGame: () => this.#ask(),
      next: () => this.#busy("next", () => this.deal({})),
      share: () => this.#busy("share", () => this.#share()),
      race: () => this.#busy("race", () => this.#race()),
    });
    table.on("start", () => this.#started());
    table.on("win", () => this.#won());
    // A win that reached the server too late is taken back.
    table.on("change", () => isWon(table.board.position) || this.#hideWin());
    table.on("saving", () => this.#writeResult());
    table.on("end", () => {
      table.part("abandoned").hidden = table.game?.status === "won";
    });
    const form = table.part("new-game-form");
    form.addEventListener("submit", (event) => this.#submit(event));
    addEventListener("online", () => table.game || table.part("retry").click());
  }

  /** Deals the page's first game, and says so on the table if it cannot. @param {Wish} wish */
  async open(wish) {
    const failure = this.#table.part("failure");
    failure.hidden = this.#table.part("stake").hidden = true;
    this.#table.part("retry").onclick = () => this.open(wish);
    try {
      await this.deal(wish);
    } catch (error) {
      find("p", failure).textContent = messageOf(error);
      failure.hidden = false;
    }
  }

  /** Dealing abandons the running game, so its moves are saved first. @param {Wish} wish */
  async deal(wish) {
    if (this.#dealing) return;
    this.#dealing = true;
    this.#table.lock(true);
    try {
      await this.#table.saved();
      await sendLeftovers();
      const game = await this.create({ autoplay: preferences.autoplay, ...wish });
      this.#table.start(freshRecord(game));
      history.replaceState(null, "", game.deal ? `/play/${game.deal}/` : `/games/${game.id}/`);
    } finally {
      this.#dealing = false;
      this.#table.lock(false);
    }
  }

  #ask() {
    const { game, play } = this.#table;
    // A move that was taken back still counts as one.
    const begun = game?.version || play?.done || play?.undone;
    const counts = game?.status === "playing" && game.free_cells === CELLS.length;
    this.#table.part("leaving").hidden = !(begun && counts && play && !isWon(play.position));
    this.#table.part("deal-error").textContent = "";
    this.#table.openDialog("new-game");
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    const { submitter, target } = event;
    if (!(target instanceof HTMLFormElement)) return;
    event.preventDefault();
    const { deal, autoplay, ...fields } = Object.fromEntries(new FormData(target, submitter));
    /** @type {Wish} */
    const wish = { ...fields, free_cells: Number(fields.free_cells) };
    try {
      if (!fields.pool) wish.deal = dealNumber(String(deal));
      await this.deal(wish);
      /** @type {HTMLDialogElement} */ (this.#table.part("new-game")).close();
    } catch (error) {
      this.#table.part("deal-error").textContent = messageOf(error);
    }
  }

  #started() {
    const table = this.#table;
    for (const name of ["abandoned", "failure", "stake"]) table.part(name).hidden = true;
    table.part("win-extras").replaceChildren();
    if (table.game?.deal) document.title = `Deal ${table.game.deal} · FreeCell`;
  }

  #hideWin() {
    clearTimeout(this.#winTimer);
    this.#table.part("win").hidden = true;
  }

  #won() {
    const table = this.#table;
    const { look, layout } = table.board;
    const wait = WIN_SCREEN_AFTER_MS[layout.compact ? "compact" : "roomy"];
    this.#writeResult();
    this.#winTimer = setTimeout(() => {
      table.part("win").hidden = false;
      if (!document.querySelector("dialog:modal")) find("h2", table.part("win")).focus();
    }, look.moveMs && wait);
  }

  #writeResult() {
    const table = this.#table;
    const { game, play } = table;
    if (!game || !play || !isWon(play.position)) return;
    const confirmed = game.time_ms !== null;
    table.part("win-deal").textContent = game.deal ? `Deal ${game.deal}` : "All 52 cards are home";
    table.part("win-time").textContent = game.time_ms === null ? "…" : resultTime(game.time_ms);
    table.part("win-moves").textContent = String(play.moves);
    table.part("win-waiting").hidden = table.saving !== "unsaved";
    table.part("win-actions").hidden = !confirmed;
    table.part("win-race").hidden = table.part("win-ghost").hidden = !game.deal;
    table.part("win-ghost").setAttribute("href", `/games/${game.id}/ghost/`);
    table.part("win-replay").setAttribute("href", `/games/${game.id}/`);
  }

  /** @param {string} action @param {() => unknown} work */
  #busy(action, work) {
    return whileBusy(find(`[data-action="${action}"]`, this.#table.root), work);
  }

  async #share() {
    const { game } = this.#table;
    if (!game) return;
    const what = game.deal ? `FreeCell deal ${game.deal}` : "a game of FreeCell";
    const text = `I won ${what} in ${resultTime(game.time_ms ?? 0)} and ${plural(game.moves, "move")}.`;
    const url = `${location.origin}/games/${game.id}/`;
    await share({ text, url }, "Your result and a link to the replay are copied.");
  }

  async #race() {
    const race = await api("POST", "races/", { deal: this.#table.game?.deal });
    location.assign(`/races/${race.code}/`);
  }
}
