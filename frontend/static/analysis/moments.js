/** The moments that mattered in a game, each drawn on the cards beside the better move. */

import { Miniature } from "../board/miniature.js";
import { cardsHome, cardsIn, isCell, isFoundation } from "../board/piles.js";
import { describeMove } from "../game/describe.js";
import { actionButton, badge } from "../site/components.js";
import { h } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _, ngettext, pgettext } from "../site/i18n.js";
import { bestLine, faultAt } from "./review.js";
import { playOn, stepsOf } from "./study.js";

/** @import { Position } from "../board/piles.js" */
/** @import { Step } from "../game/rules/play.js" */
/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */
/**
 * @typedef {object} Moment
 * @property {string[]} line From the start. Its last move is the one in question.
 * @property {string[]} better A win from the position before that move.
 * @property {string} label
 * @property {"error" | "warning"} tone
 * @property {string} result
 */

const MOMENTS = 3;
/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

/** The selector after the sign keeps phones from drawing it as an emoji. @param {string} card */
const sign = (card) => `${card[0] === "T" ? "10" : card[0]}${SUIT_SIGNS[card[1]]}\ufe0e`;

/** "9♥ onto 10♣" @param {Step} step */
export function inWords({ cards, transfer: { to }, before }) {
  const [under, more] = [cardsIn(before, to).at(-1), cards.length - 1];
  const values = { card: sign(cards[0]), under: under && sign(under) };
  if (isFoundation(to)) return pgettext("a move", "%(card)s home", values);
  if (isCell(to)) return pgettext("a move", "%(card)s to a free cell", values);
  if (!more) {
    return under
      ? pgettext("a move", "%(card)s onto %(under)s", values)
      : pgettext("a move", "%(card)s into an empty column", values);
  }
  return under
    ? ngettext(
        "%(card)s and %(count)s more onto %(under)s",
        "%(card)s and %(count)s more onto %(under)s",
        more,
        values,
      )
    : ngettext(
        "%(card)s and %(count)s more into an empty column",
        "%(card)s and %(count)s more into an empty column",
        more,
        values,
      );
}

/** A move that lost, then those that lost and were undone, then the costliest. @param {Review} review @param {Study} study @returns {Moment[]} */
export function momentsOf(review, { line }) {
  /** @param {number} step */
  const at = (step) => ({ line: line.slice(0, step), better: bestLine(review, step - 1) });
  /** @param {number} step */
  const cost = (step) => review.points[step].wasted ?? 0;
  const costly = [...review.points.keys()].filter((step) => faultAt(review, step) === "costly");
  /** @type {Moment[]} */
  const moments = [];
  if (review.losing_move) {
    const result = _("After this move there was no way to win.");
    moments.push({ ...at(review.losing_move), label: _("Lost the game"), tone: "error", result });
  }
  for (const { line, better, at_ms, left_at_ms } of review.undone) {
    const ms = left_at_ms - at_ms;
    const turned =
      ms >= 1000
        ? _("Play turned back %(time)s later.", { time: clock(ms) })
        : _("Play turned back.");
    const result = `${_("After this move there was no way to win.")} ${turned}`;
    moments.push({ line, better, label: _("A dead end, undone"), tone: "error", result });
  }
  for (const step of costly.sort((one, other) => cost(other) - cost(one))) {
    const label = ngettext("Cost %(count)s move", "Cost %(count)s moves", cost(step));
    const result = ngettext(
      "This move made the shortest win that the solver found %(count)s move longer.",
      "This move made the shortest win that the solver found %(count)s moves longer.",
      cost(step),
    );
    moments.push({ ...at(step), label, tone: "warning", result });
  }
  return moments.slice(0, MOMENTS).sort((one, other) => one.line.length - other.line.length);
}

/**
 * @param {Moment} moment @param {Study} study
 * @param {(before: string[], better: string[]) => void} watch Plays the better line on the board.
 * @param {AbortSignal} until
 */
export function momentPanel({ line, better, label, tone, result }, study, watch, until) {
  const before = line.slice(0, -1);
  const played = stepsOf({ ...study, line })[before.length];
  const instead = stepsOf({ ...study, line: [...before, ...better.slice(0, 1)] })[before.length];
  const about = _("move %(number)s", { number: line.length });
  const retry = () => playOn({ ...study, line }, before.length);
  const words = h(
    "div",
    { class: "moment-words" },
    h("p", {}, badge(label, tone)),
    h("h3", {}, _("Move %(number)s: %(move)s", { number: line.length, move: inWords(played) })),
    h("p", {}, result),
    instead &&
      h(
        "p",
        {},
        h("strong", {}, _("Better: %(move)s.", { move: inWords(instead) })),
        " ",
        why(played, instead),
      ),
    h(
      "div",
      { class: "actions tight" },
      instead && actionButton(_("Watch the better line"), () => watch(before, better), { about }),
      actionButton(_("Try it yourself"), retry, { about }),
    ),
  );
  return h(
    "article",
    { class: "panel moment" },
    words,
    picture("played", played, until),
    instead && picture("better", instead, until),
  );
}

/** What can be seen at once in the better move's favour, if anything. @param {Step} played @param {Step} better */
function why(played, better) {
  /** @param {(position: Position) => number} count */
  const gain = (count) => count(better.after) - count(played.after);
  const home = gain(cardsHome);
  if (home > 0)
    return ngettext(
      "That gets %(count)s more card home.",
      "That gets %(count)s more cards home.",
      home,
    );
  if (gain(({ columns }) => columns.filter((column) => !column.length).length) > 0)
    return _("That leaves one more column empty.");
  if (gain(({ cells }) => cells.filter((card) => !card).length) > 0)
    return _("That leaves more of the free cells empty.");
  const uncovered = cardsIn(better.after, better.transfer.from).at(-1);
  const isNew = uncovered && played.transfer.from !== better.transfer.from;
  return isNew ? _("That uncovers %(card)s.", { card: sign(uncovered) }) : "";
}

/** @param {"played" | "better"} kind @param {Step} step @param {AbortSignal} until */
function picture(kind, step, until) {
  const felt = h("div", { class: "felt" });
  const miniature = new Miniature(felt);
  miniature.show(step.before, {
    ...step.transfer,
    colour: kind === "played" ? "#ff7a45" : "#58aeff",
  });
  miniature.canvas.ariaLabel = describeMove(step);
  until.addEventListener("abort", () => miniature.destroy());
  const title = kind === "played" ? pgettext("a move", "Played") : pgettext("a move", "Better");
  const caption = h("figcaption", {}, h("strong", {}, title), ` ${inWords(step)}`);
  return h("figure", { class: `is-${kind}` }, caption, felt);
}
