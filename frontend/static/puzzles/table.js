/** A puzzle on the real table, and the two views of the page: that table, or an overview. */

import { describeMove } from "../game/describe.js";
import { firstState, freshRecord } from "../game/records.js";
import { begin, follow, isWon, lineOf } from "../game/rules/play.js";
import { mountTable } from "../game/table.js";
import { errorState } from "../site/components.js";
import { fill, find, h } from "../site/dom.js";
import { _, ngettext, pgettext } from "../site/i18n.js";

/** @import { Position } from "../board/piles.js" */
/** @import { GameSource, TableApi } from "../game/types.js" */
/** @import { Child } from "../site/dom.js" */
/** @typedef {Position & {kind: "save" | "finish" | "mistake", goal: number | null}} Task */

const FIRST_STEP_MS = 1100;
const STEP_MS = 700;

const main = find("main");

/** @param {...Child} content */
export function showOverview(...content) {
  table.release();
  fill(find("#overview"), ...content);
  showView("page");
}

/** The focus follows, except as the page opens. @param {"page" | "table"} view */
function showView(view) {
  const isOpening = find("#overview").querySelector(":scope > .loading");
  const leaves = main.dataset.view !== view && !isOpening;
  main.dataset.view = view;
  if (leaves) find(view === "page" ? "#overview" : ".puzzle-notes").focus({ preventScroll: true });
}

/** For all that fills the page: a failure takes its place, with a way to try again. @param {() => Promise<unknown>} load */
export async function loading(load) {
  try {
    await load();
  } catch (error) {
    showOverview(errorState(error, () => loading(load)));
  }
}

/** @param {"" | "right" | "wrong"} mood @param {string} title @param {string} text @param {...Child} actions */
export function say(mood, title, text, ...actions) {
  const buttons = find("#task-actions");
  const hadFocus = buttons.contains(document.activeElement);
  find("#task").dataset.mood = mood;
  fill(find("#task-words"), h("h2", {}, title), h("p", {}, text));
  fill(buttons, ...actions);
  find(".puzzle-notes").scrollTop = 0;
  if (hadFocus) find(".puzzle-notes").focus();
}

/** A title and a sentence. @param {Task} task @returns {[string, string]} */
export function wordsFor({ kind, goal }) {
  if (goal)
    return [
      ngettext("Win in %(count)s move", "Win in %(count)s moves", goal),
      _("There is no shorter way. Cards that go home by themselves are free."),
    ];
  if (kind === "save")
    return [
      pgettext("a puzzle: rescue it from being lost", "Save the game"),
      _("It can still be won, but most moves lose it. Find one that does not."),
    ];
  return [
    _("Play it better"),
    _("You lost the game with your next move. Find one that keeps the win."),
  ];
}

/** @param {Task} task @param {string} move */
export const inWords = (task, move) => describeMove(lineOf(follow(begin(task, true), move))[0]);

class PuzzleTable {
  /** @type {Readonly<TableApi> | null} */
  #table = null;
  /** @type {{length: number, onAnswer: (moves: string[]) => unknown} | null} */
  #question = null;
  #nextStep = 0;
  /** @type {{length: number, tell: () => unknown} | null} */
  #takeBack = null;
  #movesMade = 0;

  /**
   * The table locks once it has as many moves as the task takes.
   * @param {Task} task @param {(moves: string[]) => unknown} onAnswer
   * @param {number | null} [remainingMs]
   */
  ask(task, onAnswer, remainingMs = null) {
    this.lay(task, [], remainingMs);
    this.askFromHere(task, onAnswer);
  }

  /** @param {Task} task @param {(moves: string[]) => unknown} onAnswer */
  askFromHere(task, onAnswer) {
    this.#await({ length: task.goal ?? 1, onAnswer });
  }

  /**
   * Until the next question: told when an undo leaves fewer moves than the task takes.
   * @param {Task} task @param {(() => unknown) | null} tell
   */
  onTakeBack(task, tell) {
    this.#takeBack = tell && { length: task.goal ?? 1, tell };
  }

  /** For free play. @param {Task} task @param {string[]} moves @param {number | null} [remainingMs] */
  lay(task, moves, remainingMs = null) {
    showView("table");
    this.release();
    this.#movesMade = 0;
    this.#mounted().start(sourceFor(task, moves, remainingMs));
  }

  /** Lets the player go on from where the cards are. */
  release() {
    clearTimeout(this.#nextStep);
    this.#await(null);
    this.#table?.lock(false);
  }

  /** Plays a line from the start, and then leaves the table to the player. @param {Task} task @param {string[]} line */
  demonstrate(task, line) {
    this.lay(task, []);
    const table = this.#mounted();
    table.lock(true);
    /** @param {number} index */
    const step = (index) => {
      table.lock(false);
      table.command(line[index]);
      if (index + 1 === line.length) return;
      table.lock(true);
      this.#nextStep = setTimeout(step, STEP_MS, index + 1);
    };
    this.#nextStep = setTimeout(step, FIRST_STEP_MS, 0);
  }

  /** @param {{length: number, onAnswer: (moves: string[]) => unknown} | null} question */
  #await(question) {
    this.#question = question;
    if (question) this.#takeBack = null;
    main.classList.toggle("is-asking", !!question);
  }

  /** Not before it is on show, since it must have its size. */
  #mounted() {
    if (this.#table) return this.#table;
    this.#table = mountTable(find(".card-table"));
    this.#table.use({ onChange: (table) => this.#moved(table) });
    return this.#table;
  }

  /** @param {Readonly<TableApi>} table */
  #moved(table) {
    const question = this.#question;
    const moves = table.play ? lineOf(table.play).map(({ move }) => move) : [];
    const takeBack = moves.length < this.#movesMade && this.#takeBack;
    this.#movesMade = moves.length;
    if (takeBack && moves.length < takeBack.length) takeBack.tell();
    if (!question || moves.length < question.length) return;
    this.#await(null);
    table.lock(true);
    question.onAnswer(moves.slice(0, question.length));
  }
}

export const table = new PuzzleTable();

/**
 * A game that lives in this page alone, so playing a puzzle out is never a win on record.
 * @param {Task} task @param {string[]} moves @param {number | null} remainingMs
 * @returns {GameSource}
 */
function sourceFor(task, moves, remainingMs) {
  const record = freshRecord({
    ...task,
    id: "puzzle",
    deal: null,
    version: 0,
    status: "playing",
    moves: 0,
    time_ms: null,
    autoplay: true,
    allow_undo: true,
    free_cells: task.cells.length,
    assisted: false,
    kind: "solo",
    imported: false,
    offline: false,
    player: { username: "", name: "", guest: true },
  });
  let play = firstState(record);
  /** @param {string[]} commands */
  const store = (commands) => {
    play = commands.reduce(follow, play);
    record.commands.push(...commands.map((command) => ({ command, at_ms: 0 })));
    const status = isWon(play.position) ? "won" : "playing";
    Object.assign(record.game, play.position, { version: record.commands.length, status });
    return structuredClone(record.game);
  };
  store(moves);
  return {
    record: { ...structuredClone(record), remaining_ms: remainingMs },
    load: async () => structuredClone(record),
    send: async (batch) => store(batch.moves),
  };
}
