/** What only a solo game has: dealing the next one, and the win screen. */

import { api } from "../site/api.js";
import { find, h, setTitle } from "../site/dom.js";
import { messageOf, plural, resultTime } from "../site/format.js";
import { boardLook, preferences } from "../site/preferences.js";
import { share } from "../site/share.js";
import { deal } from "./dealing.js";
import { NewGameDialog } from "./new-game.js";
import { freshRecord } from "./records.js";
import { isWon } from "./rules/play.js";
import { serverSource } from "./server-source.js";

/** @import { Game } from "./records.js" */
/** @import { CreateGame, GameOptions, SoloExtension, TableApi } from "./types.js" */

/** On a small board the screen covers the celebration, so it comes later. */
const WIN_SCREEN_AFTER_MS = { roomy: 700, compact: 2200 };
const WAITING = "Your moves are kept on this device and go out as soon as the site can be reached.";

/** @param {string} name */
const part = (name) => find(`.card-table [data-part="${name}"]`);

/** What a reload opens, and where signing in or up leads back to. @param {string} address */
function setAddress(address, afterSigningIn = address) {
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll('a[href^="/accounts/"][href*="?next="]')) {
    if (link instanceof HTMLAnchorElement)
      link.search = `next=${encodeURIComponent(afterSigningIn)}`;
  }
}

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
    const dialog = new NewGameDialog(table, (options, agreed) => this.#deal(options, agreed));
    table.use({
      actions: {
        newGame: () => dialog.open(),
        next: () => this.#deal(dialog.usualOptions),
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
    addEventListener("online", () => table.game || part("retry").click());
  }

  /** Deals the page's first game, and says so on the table if it cannot. @param {GameOptions} options */
  async open(options) {
    part("failure").hidden = true;
    part("retry").onclick = () => this.open(options);
    try {
      await this.#deal(options);
    } catch (error) {
      find("p", part("failure")).textContent = messageOf(error);
      part("failure").hidden = false;
    }
  }

  /** @param {GameOptions} options @param {string[]} [agreed] As for `deal`. */
  async #deal(options, agreed) {
    if (this.#dealing) return;
    this.#dealing = true;
    this.#table.lock(true);
    try {
      await this.#table.saved();
      const { game, isNew } = await deal(
        (give_up) => this.#create({ autoplay: preferences.autoplay, ...options, give_up }),
        options.deal ? `play deal ${options.deal}` : "deal again",
        agreed,
      );
      if (isNew) this.#start(game);
      else if (!this.#table.game) location.replace(`/games/${game.id}/`);
    } finally {
      this.#dealing = false;
      this.#table.lock(false);
    }
  }

  /** @param {Game} game One that has just been dealt. */
  #start(game) {
    const address = game.deal ? `/play/${game.deal}/` : `/games/${game.id}/`;
    const { player } = document.body.dataset;
    // The session has changed hands, and the header would name the wrong player.
    if (player && player !== game.player.username) return location.replace(address);
    setAddress(address, "/play/");
    this.#table.start(serverSource(freshRecord(game)));
  }

  #started() {
    const { game } = this.#table;
    for (const name of ["abandoned", "failure"]) part(name).hidden = true;
    part("win-extras").replaceChildren();
    this.#shareInstead = null;
    if (game?.deal) setTitle(`Deal ${game.deal}`);
    history.replaceState({ game: game?.id }, "");
  }

  #hideWin() {
    clearTimeout(this.#winTimer);
    part("win").hidden = true;
  }

  #won() {
    const { game, compact } = this.#table;
    const wait = game?.status === "won" ? 0 : WIN_SCREEN_AFTER_MS[compact ? "compact" : "roomy"];
    setAddress(`/games/${game?.id}/?result`);
    clearTimeout(this.#winTimer);
    this.#writeResult();
    this.#winTimer = setTimeout(() => {
      part("win").hidden = false;
      if (!document.querySelector("dialog:modal")) find("h2", part("win")).focus();
    }, boardLook().moveMs && wait);
  }

  #writeResult() {
    const { game, play, saving, obstacle } = this.#table;
    if (!game || !play || !isWon(play.position)) return;
    const confirmed = game.time_ms !== null;
    part("win-deal").textContent = game.deal ? `Deal ${game.deal}` : "All 52 cards are home";
    part("win-time").textContent = game.time_ms === null ? "…" : resultTime(game.time_ms);
    part("win-moves").textContent = String(play.moves);
    part("win-waiting").hidden = saving !== "unsaved";
    part("win-waiting").textContent = `Not saved yet. ${obstacle?.message ?? WAITING}`;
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
