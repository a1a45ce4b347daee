/** The playable table: a board, the input to it and a session, in templates/game/_table.html. */

import { Board } from "../board/board.js";
import { celebrate } from "../board/celebration.js";
import { cardsHome, cardsIn, emptyPosition } from "../board/piles.js";
import { Pointer } from "../board/pointer.js";
import { DECK } from "../cards/cards.js";
import { _ } from "../site/i18n.js";
import { closeMenuOf } from "../site/popovers.js";
import { boardLook, followPreferences, preferences } from "../site/preferences.js";
import { recall, remember } from "../site/storage.js";
import { whileBusy } from "../site/toast.js";
import { Clock } from "./clock.js";
import { describeMove, describeStep, whereAre } from "./describe.js";
import { Input } from "./input.js";
import { listenToKeys } from "./keyboard.js";
import { Panel } from "./panel.js";
import { finishingMoves, neededAtHome } from "./rules/choices.js";
import { apply, isWon, parseMove, sentHomeSince } from "./rules/play.js";
import { Refusal } from "./rules/rules.js";
import { Session } from "./session.js";
import { sound } from "./sounds.js";

/** @import { Extension, GameSource, TableApi } from "./types.js" */

/** The way in for pages. @param {HTMLElement} root @returns {Readonly<TableApi>} */
export const mountTable = (root) => new Table(root);

/** types.js describes the API. The other members are for the table's panel and input only. */
export class Table {
  paused = false;
  /** What a button with that data-action does. @type {Record<string, () => unknown>} */
  #actions = {
    undo: () => this.command("undo"),
    redo: () => this.command("redo"),
    restart: () => this.#openDialog("restart"),
    confirmRestart: () => this.command("restart"),
    finish: () => this.command(...finishingMoves(this.board.position)),
    pause: () => {
      this.#pause(!this.paused);
      remember("pause", {
        ...this.#clock.pauses,
        game: this.game?.id,
        at: this.#session?.log.length,
      });
    },
    settings: () => this.#openDialog("settings"),
    help: () => this.#openDialog("help"),
  };
  /** @type {Session | null} */
  #session = null;
  #locked = false;
  #ended = false;
  #openedWon = false;
  #rank = "";
  #endCelebration = () => {};
  /** @type {Extension[]} */
  #extensions = [];
  #panel;
  #pointer;
  #clock;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.#panel = new Panel(this);
    this.board = new Board(this.#panel.part("stage"), { interactive: true });
    this.input = new Input(this);
    this.#pointer = new Pointer(this.board, this.input);
    this.#clock = new Clock(this.#panel.part("clock"), () => {
      this.cancelMove();
      this.#render();
      if (this.game?.status === "playing") this.notify(_("Time is up."));
    });
    this.board.onLayout = () => {
      this.#pointer.cancel();
      this.#endCelebration();
    };
    listenToKeys(this);
    root.addEventListener("click", (event) => this.#click(event));
    followPreferences(() => {
      this.board.setLook(boardLook());
      this.#render();
    });
  }

  get game() {
    return this.#session?.game ?? null;
  }

  get play() {
    return this.#session?.play ?? null;
  }

  get saving() {
    return this.#session?.saving ?? "saved";
  }

  get obstacle() {
    return this.#session?.obstacle ?? null;
  }

  get compact() {
    return this.board.layout.compact;
  }

  get playable() {
    const open = this.game?.status === "playing" && !this.#clock.expired;
    return open && !this.#locked && !this.paused && !isWon(this.board.position);
  }

  /** @param {boolean} locked */
  lock(locked) {
    this.#locked = locked;
    this.cancelMove();
    this.#render();
  }

  /** @param {Extension} extension */
  use(extension) {
    this.#extensions.push(extension);
  }

  /** @param {GameSource} source */
  start(source) {
    const { record } = source;
    this.#session?.close();
    this.#session = null;
    this.#ended = false;
    this.#openedWon = record.game.status === "won";
    this.#pause(false);
    this.#endCelebration();
    this.#clock.reset();
    this.board.show(emptyPosition(record.game.free_cells));
    const session = new Session(source, {
      onStatus: () => this.#statusChanged(),
      onTrouble: (message) => this.notify(message),
      onPlay: () => this.#show(),
      onRecord: (latest) => {
        if (!isWon(session.play.position)) this.#clock.set(latest);
        if (session.play.position !== this.board.position) this.#show();
      },
    });
    this.#session = session;
    if (session.log.length) this.board.show(session.play.position);
    else this.board.deal(session.play.position);
    this.root.dataset.game = record.game.id;
    this.#clock.set(record);
    this.announce(_("The cards are dealt. Press the question mark for help."));
    this.#restorePauses(session);
    this.#emit("onStart");
    this.#show();
    this.#statusChanged();
  }

  /** @param {...string} commands */
  command(...commands) {
    const session = this.#session;
    if (!session || !this.playable || !commands.length) return false;
    if (
      !session.game.allow_undo &&
      commands.some((name) => name === "undo" || name === "restart")
    ) {
      return this.refuse(_("This game is played without undo or restart."));
    }
    const before = session.play;
    const refusal = session.push(commands);
    if (refusal) {
      const move = parseMove(commands[0]);
      const from = move instanceof Refusal || move.from === "h" ? null : move;
      return this.refuse(
        refusal.message,
        from ? cardsIn(before.position, from.from).slice(-(from.count ?? 1)) : [],
      );
    }
    const { done, undone, position } = session.play;
    const last = commands.at(-1);
    const step = last === "undo" ? undefined : done?.top;
    this.#show(step && sentHomeSince(before, session.play));
    if (isWon(position)) this.announce(_("Every card is home. You won."));
    else if (step) this.announce(() => describeStep(step));
    else
      this.announce(
        undone ? _("Took back %(move)s.", { move: describeMove(undone.top) }) : _("Restarted."),
      );
    sound(cardsHome(position) > cardsHome(before.position) ? "home" : "move");
    return true;
  }

  async saved() {
    await this.#session?.saved();
  }

  async catchUp() {
    await this.#session?.catchUp();
  }

  /** @param {string} move */
  showHint(move) {
    const next = this.play && apply(this.play, move);
    const step = next && !(next instanceof Refusal) && next.done?.top;
    if (!step) return;
    this.board.mark("is-hinted", [...step.cards, step.transfer.to]);
    this.notify(_("Try the %(move)s.", { move: describeMove(step) }));
  }

  /** Lights the four cards of a rank; again, or with "", puts the light out. @param {string} rank */
  showRank(rank) {
    this.#rank = rank === this.#rank ? "" : rank;
    for (const button of this.root.querySelectorAll("[data-rank]")) {
      button.ariaPressed = String(button.getAttribute("data-rank") === this.#rank);
    }
    this.#render();
    if (this.#rank && this.playable) this.announce(whereAre(this.board.position, this.#found()));
  }

  /** @param {string} text */
  notify(text) {
    this.#panel.notify(text);
  }

  /** @param {...import("../site/dom.js").Child} content */
  showNotice(...content) {
    this.#panel.showNotice(content);
  }

  /** @param {string} text */
  setCaption(text) {
    this.#panel.part("caption").textContent = text;
  }

  /** For screen readers only. @param {string | (() => string)} text */
  announce(text) {
    this.#panel.announce(text);
  }

  /** @param {string} reason @param {string[]} [cards] */
  refuse(reason, cards = []) {
    this.notify(reason);
    this.board.shake(cards);
    sound("refuse");
    return false;
  }

  cancelMove() {
    this.#pointer.cancel();
    this.input.reset();
  }

  /** Does what the button with this shortcut does. @param {string} key */
  press(key, repeating = false) {
    const button = this.root.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}" i]`);
    if (!(button instanceof HTMLElement)) return false;
    if (!button.hidden && (!repeating || "zy".includes(key))) button.click();
    return true;
  }

  /** @param {string} name */
  #openDialog(name) {
    this.cancelMove();
    /** @type {HTMLDialogElement} */ (this.#panel.part(name)).showModal();
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    if (!(target instanceof Element)) return;
    const button = target.closest("button");
    const { action, rank } = button?.dataset ?? {};
    if (rank) this.showRank(rank);
    if (!action) return;
    closeMenuOf(button);
    const added = this.#extensions.findLast(({ actions }) => actions?.[action])?.actions?.[action];
    if (added) whileBusy(button, () => added(this));
    else this.#actions[action]?.();
  }

  /** @param {string[]} [sequence] Cards that fly one after another. */
  #show(sequence) {
    if (!this.play) return;
    this.cancelMove();
    this.notify("");
    this.showNotice();
    this.#endCelebration();
    this.board.mark("is-hinted", []);
    const landsIn = this.board.show(this.play.position, { sequence });
    this.#render();
    this.#emit("onChange");
    if (!isWon(this.play.position)) return;
    this.#clock.stop();
    if (!this.#openedWon) this.#celebrateIn(landsIn + 50);
    this.#emit("onWin");
  }

  /** @param {number} ms */
  #celebrateIn(ms) {
    const timer = setTimeout(() => {
      sound("win");
      this.#endCelebration = celebrate(this.board);
    }, ms);
    this.#endCelebration = () => clearTimeout(timer);
  }

  #statusChanged() {
    this.#render();
    this.#emit("onSaving");
    if (!this.game || this.game.status === "playing" || this.#ended) return;
    this.#ended = true;
    this.showNotice();
    this.#pause(false);
    this.#clock.stop(this.game.time_ms);
    this.#emit("onEnd");
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.cancelMove();
    if (paused === this.paused) return;
    this.paused = this.board.element.inert = paused;
    this.root.classList.toggle("is-paused", paused);
    this.#clock.pause(paused);
    this.#render();
    this.announce(paused ? _("Paused. The cards are hidden.") : _("Resumed."));
  }

  /** As an earlier page left them, unless play has gone on since. @param {Session} session */
  #restorePauses({ game, log }) {
    const left = recall("pause");
    if (left?.game !== game.id) return;
    const paused = left.sinceMs !== null && left.at === log.length;
    this.#pause(paused);
    this.#clock.pauses = { pastMs: left.pastMs, sinceMs: paused ? left.sinceMs : null };
  }

  #found() {
    const needed = preferences.highlight_needed ? neededAtHome(this.board.position) : [];
    return [...needed, ...DECK.filter((card) => card[0] === this.#rank)];
  }

  #render() {
    this.#panel.render();
    this.board.mark("is-found", isWon(this.board.position) ? [] : this.#found());
  }

  /** A hook that throws must not stop a move. @param {Exclude<keyof Extension, "actions">} hook */
  #emit(hook) {
    for (const extension of this.#extensions) {
      try {
        extension[hook]?.(this);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
