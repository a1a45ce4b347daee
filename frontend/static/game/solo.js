/** What only a solo game has: dealing the next one, and the win screen. */

import { CELLS } from "../board/piles.js";
import { api } from "../site/api.js";
import { find, h } from "../site/dom.js";
import { dealNumber, messageOf, plural, resultTime } from "../site/format.js";
import { boardLook, preferences } from "../site/preferences.js";
import { share } from "../site/share.js";
import { freshRecord } from "./records.js";
import { isWon } from "./rules/play.js";
import { sendLeftovers, serverSource } from "./server-source.js";

/** @import { CreateGame, GameOptions, SoloExtension, TableApi } from "./types.js" */

/** On a small board the screen covers the celebration, so it comes later. */
const WIN_SCREEN_AFTER_MS = { roomy: 700, compact: 2200 };

/** @param {string} name */
const part = (name) => find(`.card-table [data-part="${name}"]`);

export class Solo {
  /** @type {CreateGame} */
  #create = (options) => api("POST", "games/", options);
  /** @type {(() => unknown) | null} */
  #shareInstead = null;
  #table;
  #extensions;
  #winTimer = 0;
  #dealing = false;

  /** @param {Readonly<TableApi>} table @param {SoloExtension[]} extensions */
  constructor(table, extensions) {
    this.#table = table;
    this.#extensions = extensions;
    table.use({
      actions: {
        newGame: () => this.#ask(),
        next: () => this.#deal({}),
        share: () => this.#share(),
        race: () => this.#race(),
      },
      onStart: () => this.#started(),
      onWin: () => this.#won(),
      // A win that reached the server too late is taken back.
      onChange: ({ play }) => (play && isWon(play.position)) || this.#hideWin(),
      onSaving: () => this.#writeResult(),
      onEnd: () => this.#ended(),
    });
    for (const extension of extensions) {
      const [{ createGame }, usual] = [extension, this.#create];
      if (createGame) this.#create = (options) => createGame(options, usual);
      table.use(extension);
    }
    part("new-game-form").addEventListener("submit", (event) => this.#submit(event));
    addEventListener("online", () => table.game || part("retry").click());
  }

  /** Deals the page's first game, and says so on the table if it cannot. @param {GameOptions} options */
  async open(options) {
    part("failure").hidden = part("game-running").hidden = true;
    part("retry").onclick = () => this.open(options);
    try {
      await this.#deal(options);
    } catch (error) {
      find("p", part("failure")).textContent = messageOf(error);
      part("failure").hidden = false;
    }
  }

  /** Dealing abandons the running game, so its moves are saved first. @param {GameOptions} options */
  async #deal(options) {
    if (this.#dealing) return;
    this.#dealing = true;
    this.#table.lock(true);
    try {
      await this.#table.saved();
      await sendLeftovers();
      const game = await this.#create({ autoplay: preferences.autoplay, ...options });
      this.#table.start(serverSource(freshRecord(game)));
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
    part("leaving").hidden = !(begun && counts && play && !isWon(play.position));
    part("deal-error").textContent = "";
    this.#table.cancelMove();
    /** @type {HTMLDialogElement} */ (part("new-game")).showModal();
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    const { submitter, target } = event;
    if (!(target instanceof HTMLFormElement)) return;
    event.preventDefault();
    const { deal, autoplay, ...fields } = Object.fromEntries(new FormData(target, submitter));
    /** @type {GameOptions} */
    const options = { ...fields, free_cells: Number(fields.free_cells) };
    try {
      if (!fields.pool) options.deal = dealNumber(String(deal));
      await this.#deal(options);
      /** @type {HTMLDialogElement} */ (part("new-game")).close();
    } catch (error) {
      part("deal-error").textContent = messageOf(error);
    }
  }

  #started() {
    const deal = this.#table.game?.deal;
    for (const name of ["abandoned", "failure", "game-running"]) part(name).hidden = true;
    part("win-extras").replaceChildren();
    this.#shareInstead = null;
    if (deal) document.title = `Deal ${deal} · FreeCell`;
  }

  #hideWin() {
    clearTimeout(this.#winTimer);
    part("win").hidden = true;
  }

  #won() {
    const wait = WIN_SCREEN_AFTER_MS[this.#table.compact ? "compact" : "roomy"];
    this.#writeResult();
    this.#winTimer = setTimeout(() => {
      part("win").hidden = false;
      if (!document.querySelector("dialog:modal")) find("h2", part("win")).focus();
    }, boardLook().moveMs && wait);
  }

  #writeResult() {
    const { game, play, saving } = this.#table;
    if (!game || !play || !isWon(play.position)) return;
    const confirmed = game.time_ms !== null;
    part("win-deal").textContent = game.deal ? `Deal ${game.deal}` : "All 52 cards are home";
    part("win-time").textContent = game.time_ms === null ? "…" : resultTime(game.time_ms);
    part("win-moves").textContent = String(play.moves);
    part("win-waiting").hidden = saving !== "unsaved";
    part("win-actions").hidden = !confirmed;
    part("win-race").hidden = part("win-ghost").hidden = !game.deal;
    part("win-ghost").setAttribute("href", `/games/${game.id}/ghost/`);
    part("win-replay").setAttribute("href", `/games/${game.id}/`);
  }

  #ended() {
    const { game } = this.#table;
    part("abandoned").hidden = game?.status === "won";
    if (game?.status !== "won") return;
    for (const { fillWinScreen } of this.#extensions) {
      const section = part("win-extras").appendChild(h("div", { class: "stack-tight" }));
      const shareWith = (/** @type {() => unknown} */ share) => {
        if (section.isConnected) this.#shareInstead = share;
      };
      fillWinScreen?.(game, { section, shareWith });
    }
  }

  async #share() {
    const { game } = this.#table;
    if (!game) return;
    if (this.#shareInstead) return this.#shareInstead();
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
