/** One puzzle from its question to its verdict, for all but the rush. */

import { cardsHome } from "../board/piles.js";
import { begin, follow } from "../game/rules/play.js";
import { ApiError, api } from "../site/api.js";
import { actionButton } from "../site/components.js";
import { messageOf } from "../site/format.js";
import { _, ngettext } from "../site/i18n.js";
import { inWords, say, table, wordsFor } from "./table.js";

/** @import { Task } from "./table.js" */
/**
 * @typedef {object} Result
 * @property {boolean} solved
 * @property {string[]} answers
 * @property {string[]} moves
 * @property {string[]} line
 * @property {{positions: number, line: string[]} | null} refutation
 */
/** @typedef {Task & {id: string, rating: number | null, game: string | null, result?: Result | null}} Puzzle */
/** @typedef {{onward: (style: string) => Node, skip?: () => Node, onResult?: () => unknown}} Mode */

/** An answer that comes back late must not land on the next puzzle. @type {Puzzle | null} */
let onShow = null;

/** @param {Puzzle} puzzle @param {Mode} mode */
export function present(puzzle, mode) {
  onShow = puzzle;

  function ask(remark = "") {
    table.ask(puzzle, answer);
    sayTheTask(remark);
  }

  /** After a miss, taking the move back is another way to try again. */
  function askFromHere() {
    table.askFromHere(puzzle, answer);
    sayTheTask("");
  }

  /** @param {string} remark */
  function sayTheTask(remark) {
    const [title, text] = wordsFor(puzzle);
    const giveUp = actionButton(_("Give up"), () => answer([]), { style: "quiet" });
    say("", title, remark || text, mode.skip?.(), giveUp);
  }

  /** @param {string[]} moves */
  async function answer(moves) {
    try {
      const result = await api("POST", `puzzles/${puzzle.id}/attempt/`, { moves });
      if (onShow !== puzzle) return;
      table.release();
      tell(result);
      mode.onResult?.();
    } catch (error) {
      if (onShow !== puzzle) return;
      if (error instanceof ApiError && error.code === "marks_time") return ask(error.message);
      const again = actionButton(_("Send it again"), () => answer(moves), { style: "primary" });
      say("wrong", _("Your answer was not checked"), messageOf(error), again);
    }
  }

  /** @param {Result} result */
  function tell(result) {
    const { solved, moves, line, refutation } = result;
    /** @param {string} label @param {string[]} shown */
    const show = (label, shown) => actionButton(label, () => table.demonstrate(puzzle, shown));
    const onward = mode.onward("primary");
    table.onTakeBack(puzzle, solved ? null : askFromHere);
    if (solved && puzzle.goal) {
      const text = ngettext(
        "Won in %(count)s move, the fewest.",
        "Won in %(count)s moves, the fewest.",
        puzzle.goal,
      );
      return say("right", _("Solved"), text, onward);
    }
    if (solved) {
      const text = `${howManyWin(result)} ${_("Play it out here if you like.")}`;
      return say(
        "right",
        _("Solved"),
        text,
        onward,
        line.length > 1 && show(_("Show a win"), line),
      );
    }
    const move = inWords(puzzle, line[0]);
    const gaveUp = puzzle.goal
      ? _("Play this move first: %(move)s.", { move })
      : _("Play this move: %(move)s.", { move });
    say(
      "wrong",
      moves.length ? (puzzle.goal ? _("Not won yet") : _("That loses")) : _("The answer"),
      moves.length ? whyNot(puzzle, result) : gaveUp,
      onward,
      refutation && show(_("Show why"), refutation.line),
      show(_("Show the answer"), line),
      actionButton(_("Try again"), () => ask()),
    );
  }

  if (!puzzle.result) return ask();
  table.lay(puzzle, puzzle.result.moves);
  tell(puzzle.result);
}

/** @param {Result} result */
const howManyWin = ({ answers }) =>
  answers.length === 1
    ? _("Only that move keeps the win.")
    : _("That move, one of %(count)s, keeps the win.", { count: answers.length });

/** @param {Puzzle} puzzle @param {Result} result */
function whyNot(puzzle, { moves, answers, refutation }) {
  /** @param {string[]} line */
  const homeAfter = (line) => cardsHome(line.reduce(follow, begin(puzzle, true)).position);
  if (!refutation) {
    const left = ngettext(
      "That leaves %(count)s card out.",
      "That leaves %(count)s cards out.",
      52 - homeAfter(moves),
    );
    const began = answers.some((move) => isSameMove(puzzle, move, moves[0]));
    const where = began
      ? _("Your first move was right, and a later one was wasted.")
      : _("After your first move no win is that short.");
    return `${left} ${where}`;
  }
  const played = _("Your move: %(move)s.", { move: inWords(puzzle, moves[0]) });
  if (refutation.positions === 1) return `${played} ${_("After it, no move is left.")}`;
  const more = homeAfter(refutation.line) - homeAfter(moves);
  const best = more
    ? ngettext(
        "At best you send %(count)s more card home.",
        "At best you send %(count)s more cards home.",
        more,
      )
    : _("No more cards get home.");
  const lost = ngettext(
    "After it, the %(count)s position that you can reach is lost.",
    "After it, all %(count)s positions that you can reach are lost.",
    refutation.positions,
  );
  return `${played} ${lost} ${best}`;
}

/** Whichever empty cell or column each uses. @param {Task} task @param {string} one @param {string} other */
function isSameMove(task, one, other) {
  const [first, second] = [one, other].map((move) => {
    const { columns, cells } = follow(begin(task, true), move).position;
    return JSON.stringify([columns.toSorted(), cells.toSorted()]);
  });
  return first === second;
}
