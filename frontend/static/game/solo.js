/** What only a solo game has: dealing the next one, and the win screen. */

import { offlineGame } from "../offline/games.js";
import { dealOffline, runningOffline } from "../offline/table.js";
import { api, isUnreachable } from "../site/api.js";
import { find, h, setTitle } from "../site/dom.js";
import { messageOf, resultTime } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { boardLook, preferences } from "../site/preferences.js";
import { share } from "../site/share.js";
import { deal, loadQuestion } from "./dealing.js";
import { NewGameDialog } from "./new-game.js";
import { freshRecord } from "./records.js";
import { isWon } from "./rules/play.js";
import { putOnTheTable, serverSource } from "./server-source.js";

/** @import { Game } from "./records.js" */
/** @import { CreateGame, GameOptions, GameSource, SoloExtension, TableApi } from "./types.js" */

/** On a small board the screen covers the celebration, so it comes later. */
const WIN_SCREEN_AFTER_MS = { roomy: 700, compact: 2200 };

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
    for (const extension of extensions) table.use(extension);
    table.use({ onStart: ({ game }) => game?.offline && table.setCaption(_("Offline")) });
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

  /** @param {GameSource} source */
  show(source) {
    putOnTheTable(source.record);
    this.#table.start(source);
  }

  /** The server has these now, so a win among them has a result to show. @param {Game[]} games */
  noteSent(games) {
    if (games.some(({ id, status }) => id === this.#table.game?.id && status === "won")) {
      this.#writeResult();
      this.#fillWinScreen();
    }
  }

  /** @param {GameOptions} options @param {string[]} [agreed] As for `deal`. */
  async #deal(options, agreed) {
    if (this.#dealing) return;
    this.#dealing = true;
    this.#table.lock(true);
    const wish = { autoplay: preferences.autoplay, ...options };
    const goAhead = options.deal
      ? _("Give it up and play deal %(deal)s", { deal: Number(options.deal) })
      : _("Give it up and deal again");
    try {
      await this.#table.saved();
      const request = (/** @type {string[]} */ give_up) =>
        this.#create({ ...wish, give_up }, (options) => api("POST", "games/", options));
      const { game, isNew } = await deal(request, goAhead, agreed);
      if (isNew) this.#start(game);
      else if (!this.#table.game) location.replace(`/games/${game.id}/`);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      await this.#dealOffline(wish, goAhead);
    } finally {
      this.#dealing = false;
      this.#table.lock(false);
    }
  }

  /** Through the extensions, which may choose the deal. @param {GameOptions} options @param {CreateGame} usual */
  #create(options, usual) {
    let create = usual;
    for (const { createGame } of this.#extensions) {
      const inner = create;
      if (createGame) create = (options) => createGame(options, inner);
    }
    return create(options);
  }

  /** @param {Game} game One that the server has just dealt. */
  #start(game) {
    const address = game.deal ? `/play/${game.deal}/` : `/games/${game.id}/`;
    const { player } = document.body.dataset;
    putOnTheTable(freshRecord(game));
    // The session has changed hands, or this is an offline copy: the header would be wrong.
    if ((player && player !== game.player.username) || "offlineCopy" in document.body.dataset)
      return location.replace(address);
    setAddress(address, "/play/");
    this.#table.start(serverSource(freshRecord(game)));
  }

  /** A game that the server dealt is not given up, but waits there. @param {GameOptions} wish @param {string} goAhead */
  async #dealOffline(wish, goAhead) {
    const running = runningOffline()?.game;
    if (running?.version && !(await (await loadQuestion()).agreesToGiveUp(running, "", goAhead))) {
      if (!this.#table.game) location.replace(`/games/${running.id}/`);
      return;
    }
    const { game, play } = this.#table;
    const waits =
      game?.status === "playing" && !offlineGame(game.id) && play?.done && !isWon(play.position);
    await this.#create({ ...wish, difficulty: "" }, async (options) => {
      const source = dealOffline(options);
      setAddress(`/play/${source.record.game.deal}/`, "/play/");
      this.show(source);
      return source.record.game;
    });
    this.#table.showNotice(
      h("p", {}, _("You are offline. This game will count in your history, but is not ranked.")),
      !!wish.difficulty &&
        !wish.deal &&
        h("p", {}, _("Choosing a difficulty needs the solver, so this is a random deal.")),
      waits && h("p", {}, _("Your last game is kept until you are back.")),
    );
  }

  #started() {
    const { game } = this.#table;
    for (const name of ["abandoned", "failure", "elsewhere"]) part(name).hidden = true;
    part("win-extras").replaceChildren();
    this.#shareInstead = null;
    if (game?.deal) setTitle(_("Deal %(deal)s", { deal: game.deal }));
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
    const isHere = !!offlineGame(game.id);
    const isStored = game.time_ms !== null && !isHere;
    part("win-deal").textContent = game.deal
      ? _("Deal %(deal)s", { deal: game.deal })
      : _("All 52 cards are home");
    part("win-time").textContent = game.time_ms === null ? "…" : resultTime(game.time_ms);
    part("win-moves").textContent = String(play.moves);
    part("win-waiting").hidden = saving !== "unsaved" && !isHere;
    part("win-waiting").textContent = isHere
      ? _(
          "This win is kept on this device, and goes into your history as soon as the site can be reached.",
        )
      : `${_("Not saved yet.")} ${obstacle?.message ?? _("Your moves are kept on this device and go out as soon as the site can be reached.")}`;
    part("win-actions").hidden = !isStored && (saving === "saving" || !!obstacle);
    part("win-share").hidden = part("win-replay").hidden = !isStored;
    part("win-race").hidden = !isStored || !game.deal;
    part("win-ghost").hidden = !isStored || !game.deal || !!game.offline;
    part("win-ghost").setAttribute("href", `/games/${game.id}/ghost/`);
    part("win-replay").setAttribute("href", `/games/${game.id}/`);
  }

  #ended() {
    const { game } = this.#table;
    part("abandoned").hidden = game?.status === "won";
    this.#fillWinScreen();
  }

  #fillWinScreen() {
    const { game } = this.#table;
    if (game?.status !== "won") return;
    part("win-extras").replaceChildren();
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
    const values = { deal: game.deal, time: resultTime(game.time_ms ?? 0) };
    const text = game.deal
      ? ngettext(
          "I won FreeCell deal %(deal)s in %(time)s and %(count)s move.",
          "I won FreeCell deal %(deal)s in %(time)s and %(count)s moves.",
          game.moves,
          values,
        )
      : ngettext(
          "I won a game of FreeCell in %(time)s and %(count)s move.",
          "I won a game of FreeCell in %(time)s and %(count)s moves.",
          game.moves,
          values,
        );
    const url = `${location.origin}/games/${game.id}/`;
    await share({ text, url }, _("Your result and a link to the replay are copied."));
  }

  async #race() {
    const race = await api("POST", "races/", { deal: this.#table.game?.deal });
    location.assign(`/races/${race.code}/`);
  }
}
