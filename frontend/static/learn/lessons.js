/** A lesson of learn/_lessons.html: its position as a game source, its goal, and its answer. */

import { CELLS, COLUMNS, cardsIn, handFrom, isCell, isColumn } from "../board/piles.js";
import { SUITS } from "../cards/cards.js";
import { firstState, freshRecord } from "../game/records.js";
import { follow, isWon, lineOf, spell } from "../game/rules/play.js";
import { HOME } from "../game/rules/rules.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Play } from "../game/rules/play.js" */
/** A card, and where it lies: on a card, or "home", "cell" or "column". @typedef {string[]} Placing */

export class Lesson {
  #start;
  #goal;
  #answer;

  /** @param {HTMLElement} element @param {number} number */
  constructor(element, number) {
    const { name = "", position = "", goal = "", answer = "" } = element.dataset;
    this.element = element;
    this.id = name;
    this.number = number;
    this.#start = readPosition(position);
    this.#goal = readPlacings(goal);
    this.#answer = readPlacings(answer);
  }

  /** A new attempt, kept in memory. @returns {import("../game/types.js").GameSource} */
  source() {
    const record = freshRecord({
      ...this.#start,
      ...{ id: this.id, deal: this.number, version: 0, status: "playing", moves: 0, time_ms: null },
      ...{ autoplay: true, allow_undo: true, free_cells: 4, assisted: false, imported: false },
      ...{ kind: "solo", offline: false, player: { username: "", name: "", guest: true } },
    });
    let play = firstState(record);
    return {
      record,
      load: async () => record,
      async send({ moves }) {
        play = moves.reduce(follow, play);
        record.commands.push(...moves.map((command) => ({ command, at_ms: 0 })));
        record.game.version = record.commands.length;
        record.game.status = isWon(play.position) ? "won" : "playing";
        return { version: record.game.version, status: record.game.status };
      },
    };
  }

  /** A win passes too, since it takes the cards of any goal home. @param {Position} position */
  isPassed(position) {
    return isWon(position) || this.#goal.every((placing) => holds(position, placing));
  }

  /** Whether the answer would have got there by now. @param {Play} play */
  isOverdue(play) {
    return lineOf(play).length >= this.#answer.length && !this.isPassed(play.position);
  }

  /** How many moves to take back to rejoin the answer, and its move from there. @param {Play} play */
  hint(play) {
    const line = lineOf(play);
    const parting = line.findIndex(({ cards, after }, i) => {
      return cards[0] !== this.#answer[i]?.[0] || !holds(after, this.#answer[i]);
    });
    const kept = Math.min(parting < 0 ? line.length : parting, this.#answer.length - 1);
    const position = line[kept]?.before ?? play.position;
    return { undos: line.length - kept, move: moveFor(position, this.#answer[kept]) };
  }
}

/** @param {string} text */
const readPlacings = (text) => text.split(" ").map((placing) => placing.split(":"));

/** The engine's `Position.decode`. @param {string} text @returns {Position} */
function readPosition(text) {
  const [home, cells, ...columns] = text.split("/");
  const pairs = (/** @type {string} */ cards) => [...(cards.match(/../g) ?? [])];
  return {
    columns: columns.map(pairs),
    cells: pairs(cells).map((card) => (card === "--" ? null : card)),
    foundations: Object.fromEntries([...SUITS].map((s, i) => [s, Number.parseInt(home[i], 16)])),
  };
}

/** @param {Position} position @param {Placing} placing */
function holds(position, [card, place]) {
  const hand = handFrom(position, card);
  if (!hand) return place === "home";
  if (isCell(hand.pile)) return place === "cell";
  return place === (cardsIn(position, hand.pile).at(-hand.count - 1) ?? "column");
}

/** @param {Position} position @param {Placing} placing */
function moveFor(position, [card, place]) {
  const { pile, count } = handFrom(position, card) ?? { pile: "", count: 1 };
  const onto = place === "cell" || place === "column" ? undefined : place;
  const piles = [...(place === "cell" ? CELLS : COLUMNS)];
  const to = piles.find((other) => cardsIn(position, other).at(-1) === onto) ?? HOME;
  return spell({ from: pile, to, count: isColumn(to) && count > 1 ? count : undefined });
}
