/** What only a solo game has: dealing the next one, at the server or else on this device. */

import { offlineGame, putOnTheTable } from "../offline/games.js";
import { dealOffline, runningOffline } from "../offline/table.js";
import { api, isUnreachable, siteAnswers } from "../site/api.js";
import { find, h, setTitle } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";
import { deal, loadQuestion } from "./dealing.js";
import { NewGameDialog } from "./new-game.js";
import { freshRecord } from "./records.js";
import { isWon } from "./rules/play.js";
import { serverSource } from "./server-source.js";
import { part, setAddress } from "./win-screen.js";

/** @import { Game } from "./records.js" */
/** @import { CreateGame, GameOptions, GameSource, SoloExtension, TableApi } from "./types.js" */

const SLOW_MS = 2000;

export class Solo {
  #table;
  #extensions;
  #dealing = false;

  /** @param {Readonly<TableApi>} table @param {SoloExtension[]} extensions */
  constructor(table, extensions) {
    this.#table = table;
    this.#extensions = extensions;
    const dialog = new NewGameDialog(table, (options, agreed) => this.#deal(options, agreed));
    for (const extension of extensions) table.use(extension);
    table.use({
      actions: { newGame: () => dialog.open(), next: () => this.#deal(dialog.usualOptions) },
      onStart: () => this.#started(),
      onEnd: ({ game }) => part("abandoned").toggleAttribute("hidden", game?.status === "won"),
    });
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

  /** @param {GameOptions} options @param {string[]} [agreed] As for `deal`. */
  async #deal(options, agreed) {
    if (this.#dealing) return;
    this.#dealing = true;
    this.#table.lock(true);
    const wish = { autoplay: preferences.autoplay, ...options };
    const goAhead = options.deal
      ? _("Give it up and play deal %(deal)s", { deal: Number(options.deal) })
      : _("Give it up and deal again");
    const slow = setTimeout(() => {
      if (!document.querySelector("dialog:modal")) this.#table.notify(_("Waiting for the site…"));
    }, SLOW_MS);
    let wasAsked = false;
    /** @param {string[]} give_up */
    const request = (give_up) => {
      wasAsked = true;
      return this.#create({ ...wish, give_up }, (options) => api("POST", "games/", options));
    };
    try {
      const isDealt =
        (await siteAnswers()) && (await this.#dealAtTheServer(request, goAhead, agreed));
      clearTimeout(slow);
      if (!isDealt) await this.#dealOffline(wish, goAhead, wasAsked);
    } finally {
      clearTimeout(slow);
      this.#dealing = false;
      this.#table.lock(false);
    }
  }

  /** False if it is away. @param {Parameters<typeof deal>} how */
  async #dealAtTheServer(...how) {
    try {
      await this.#table.saved();
      const { game, isNew } = await deal(...how);
      if (isNew) this.#start(game);
      else if (!this.#table.game) location.replace(`/games/${game.id}/`);
      return true;
    } catch (error) {
      if (!isUnreachable(error) || (await isOnlyTheSolver(error))) throw error;
      return false;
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
    // The session has changed hands, and the header would name the wrong player.
    if (player && player !== game.player.username) return location.replace(address);
    document.getElementById("offline-mark")?.remove();
    setAddress(address, "/play/");
    this.show(serverSource(freshRecord(game)));
  }

  /**
   * A game that the server dealt is not given up, but waits there.
   * @param {GameOptions} wish @param {string} goAhead
   * @param {boolean} wasAsked Whether the server may have ended that game, with its answer lost.
   */
  async #dealOffline(wish, goAhead, wasAsked) {
    const running = runningOffline()?.game;
    if (running?.version && !(await (await loadQuestion()).agreesToGiveUp(running, "", goAhead))) {
      if (!this.#table.game) location.replace("/play/");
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
      waits && !wasAsked && h("p", {}, _("Your last game is kept until you are back.")),
    );
  }

  #started() {
    const { game } = this.#table;
    for (const name of ["abandoned", "failure", "elsewhere"]) part(name).hidden = true;
    if (game?.offline) this.#table.setCaption(_("Offline"));
    if (game?.deal) setTitle(_("Deal %(deal)s", { deal: game.deal }));
    history.replaceState({ game: game?.id }, "");
  }
}

/** A solver that is stuck answers 503 too. @param {any} error */
const isOnlyTheSolver = (error) =>
  error.status === 503 &&
  api("GET", "me/").then(
    () => true,
    () => false,
  );
