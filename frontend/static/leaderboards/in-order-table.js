/** "In order" at the table: dealing, the New game dialog's choice and the win screen. */

import { fill, find, h } from "../site/dom.js";
import { _, ngettext, number } from "../site/i18n.js";
import { choose, preferences } from "../site/preferences.js";
import { keptProgress, LAST_CLASSIC, loadProgress, noteWin } from "./in-order.js";

/** @import { Game } from "../game/records.js" */
/** @import { CreateGame, GameOptions, TableApi } from "../game/types.js" */
/** @import { Progress } from "./in-order.js" */

export { noteWin };

const IMPOSSIBLE = 11982;
/** Its neighbours may have been won already, so the step over it can be longer than two. */
const NEAR = 20;

let isReady = false;

/** @param {Readonly<TableApi>} table */
export function begin(table) {
  if (table.game?.deal === IMPOSSIBLE + 1 && !table.game.version) table.notify(passingWords());
  // Once a page: dealing and winning keep the copy fresh after that.
  if (!isReady) loadProgress().catch(() => {});
  isReady = true;
}

/** @param {GameOptions} options @param {CreateGame} usual */
export async function dealNext(options, usual) {
  const { upcoming, done, total } = await loadProgress();
  if (upcoming.length) return usual({ ...options, deal: upcoming[0], free_cells: 4 });
  if (done < total) throw new Error(_("Your next deals in order need a connection to load."));
  return usual(options);
}

/** @param {HTMLElement} button */
export async function describeChoice(button) {
  const show = (/** @type {Progress} */ progress) => {
    const [deal] = progress.upcoming;
    const title = deal ? _("In order: deal %(deal)s", { deal }) : _("In order");
    find("span", button).textContent = title;
    find("small", button).textContent = passes(deal) ? passingWords() : summary(progress);
  };
  if (!keptProgress().isGuess) show(keptProgress());
  show(await loadProgress());
}

/** @param {Game} game @param {HTMLElement} section */
export async function showResult(game, section) {
  const won = game.deal ?? Number.POSITIVE_INFINITY;
  if (!preferences.in_order && (won > LAST_CLASSIC || game.free_cells !== 4)) return;
  noteWin(game);
  const progress = await loadProgress().catch(keptProgress);
  const [deal] = progress.upcoming;
  // Someone who has won every deal up to this one may well want the next.
  if (!preferences.in_order && !(deal > won)) return;

  const { done, total, milestones } = progress;
  const goal = milestones.find((count) => count >= done) ?? total;
  const start = { "data-action": "next", onclick: () => choose({ in_order: true }) };
  fill(
    section,
    done === goal && h("strong", {}, milestoneWords(progress)),
    deal &&
      (preferences.in_order
        ? h("strong", {}, _("Next in order: deal %(deal)s", { deal }))
        : h(
            "button",
            { class: "button small", ...start },
            _("Play deal %(deal)s in order", { deal }),
          )),
    passes(deal, won) && h("p", {}, passingWords()),
    h("progress", { max: goal, value: done, "aria-label": _("Towards the next milestone") }),
    h(
      "p",
      {},
      h("a", { href: "/in-order/" }, summary(progress)),
      goal > done &&
        goal < total &&
        h("small", {}, _("Next milestone: %(count)s", { count: number(goal) })),
    ),
  );
}

/** @param {number} next @param {number} [last] */
const passes = (next, last = 0) =>
  next === IMPOSSIBLE + 1 || (last < IMPOSSIBLE && IMPOSSIBLE < next && next - last < NEAR);

const passingWords = () => _("Deal 11982 cannot be won, so the order passes it by.");

/** @param {Progress} progress */
function milestoneWords({ done, total }) {
  if (done === total) return _("You have won every classic deal that can be won.");
  return ngettext("A milestone: %(count)s deal won!", "A milestone: %(count)s deals won!", done);
}

/** @param {Progress} progress */
function summary({ done, total, isGuess }) {
  if (isGuess) return _("Until you connect, only wins on this device count");
  return ngettext("%(count)s of %(total)s won", "%(count)s of %(total)s won", done, {
    total: number(total),
  });
}
