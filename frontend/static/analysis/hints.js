/** Hints and "can I still win?" at the table, and the way from a finished game to its review. */

import { api } from "../site/api.js";
import { confirmed } from "../site/dialogs.js";
import { h } from "../site/dom.js";
import { _, ngettext } from "../site/i18n.js";
import { againstPar, ask, factsOf } from "./solver.js";

/** @import { TableApi } from "../game/types.js" */

const UNKNOWN = _("The solver ran out of room before it could tell if this position can be won.");

/** The game that this page has had help with. @type {string | undefined} */
let helpedId;

/** @param {TableApi} table */
export async function hint(table) {
  await withHelp(table, "hint", async (answer) => {
    if (answer.move) table.showHint(answer.move);
    else if (answer.verdict === "unknown") table.notify(UNKNOWN);
    else await verdict(table);
  });
}

/** @param {TableApi} table */
export async function verdict(table) {
  await withHelp(table, "verdict", ({ verdict, undos }) => {
    if (verdict === "winnable") return table.notify(_("Yes, this game can still be won."));
    const back = () => table.command(...Array(undos).fill("undo"));
    const lost = undos ? _("This position cannot be won.") : _("This deal cannot be won.");
    const earlier = !!undos && verdict === "unknown" && ` ${_("An earlier one can be.")}`;
    table.showNotice(
      h("p", {}, verdict === "lost" ? lost : UNKNOWN, earlier),
      undos
        ? h(
            "button",
            { class: "button small", onclick: back },
            ngettext(
              "Go back %(count)s move to a winnable one",
              "Go back %(count)s moves to a winnable one",
              undos,
            ),
          )
        : h("button", { class: "button small", "data-action": "newGame" }, _("Deal again")),
    );
  });
}

/** @param {import("../game/records.js").Game} game @param {Element} section */
export async function offerReview(game, section) {
  // A game that was dealt offline has no review until the server has it.
  if (game.offline && !(await api("GET", `games/${game.id}/`).catch(() => null))) return;
  const par = h("span", {});
  const link = h("a", { href: `/games/${game.id}/review/` }, _("Review the game"));
  section.append(h("p", { class: "small" }, par, link));
  if (!game.deal || game.free_cells < 4) return;
  const facts = await factsOf(game.deal).catch(() => null);
  if (facts?.par) par.textContent = `${againstPar(game.moves, facts.par)} · `;
}

/**
 * Asks about the position on show. An answer about one that the player has since left is dropped.
 * @param {TableApi} table @param {"hint" | "verdict"} kind @param {(answer: any) => unknown} show
 */
async function withHelp(table, kind, show) {
  const id = table.game?.id;
  if (!id || !table.playable) return;
  await table.saved(); // Offline, this fails before the player is asked to accept anything.
  if (table.game?.id !== id) return;
  if (!table.game?.assisted && helpedId !== id && !(await accepts())) return;
  const { play } = table;
  await table.saved();
  const slow = setTimeout(() => table.notify(_("The solver is thinking…")), 400);
  const answer = await ask("POST", `games/${id}/${kind}/`).finally(() => {
    clearTimeout(slow);
    table.notify("");
  });
  if (table.game?.id !== id) return;
  helpedId = id;
  table.setCaption(_("Assisted"));
  if (table.play?.position === play?.position) await show(answer);
}

/** Once a game, so that a slip of the finger cannot cost a ranked time. */
function accepts() {
  return confirmed({
    title: _("Ask the solver?"),
    text: _(
      "This game, and any later one of yours on this deal, will be marked as assisted and stay off the leaderboards.",
    ),
    yes: _("Ask the solver"),
    no: _("Play on alone"),
    style: "primary",
  });
}
