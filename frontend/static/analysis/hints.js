/** Hints and "can I still win?" at the table, and the way from a finished game to its review. */

import { confirmed } from "../site/dialogs.js";
import { fill, find, h } from "../site/dom.js";
import { plural } from "../site/format.js";
import { whileBusy } from "../site/toast.js";
import { showAssisted } from "./extension.js";
import { againstPar, ask, factsOf } from "./solver.js";

/** @import { Table } from "../game/table.js" */

const UNKNOWN = "The solver ran out of room before it could tell if this position can be won.";

const notice = h("div", { class: "table-notice", role: "status" });
let afterDismissal = () => {};
/** The game that this page has had help with. @type {string | undefined} */
let helpedId;

/** @param {Table} table */
export async function hint(table) {
  await withHelp(table, "hint", async (answer) => {
    if (answer.move) table.showHint(answer.move);
    else if (answer.verdict === "unknown") table.notify(UNKNOWN);
    else await verdict(table);
  });
}

/** @param {Table} table */
export async function verdict(table) {
  await withHelp(table, "verdict", ({ verdict, undos }) => {
    if (verdict === "winnable") return table.notify("Yes, this game can still be won.");
    const back = () => table.command(...Array(undos).fill("undo"));
    const lost = `This ${undos ? "position" : "deal"} cannot be won.`;
    const earlier = !!undos && verdict === "unknown" && " An earlier one can be.";
    fill(
      notice,
      h("p", {}, verdict === "lost" ? lost : UNKNOWN, earlier),
      undos
        ? button(`Go back ${plural(undos, "move")} to a winnable one`, back)
        : button("Deal again", () => table.actions.newGame()),
    );
    table.part("notices").append(notice);
    const { style } = table.part("stuck"); // That notice would say the same, and offer less.
    style.display = "none";
    table.on("change", dismiss);
    table.on("start", dismiss);
    afterDismissal = () => style.removeProperty("display");
  });
}

/** @param {Table} table */
export async function offerReview(table) {
  const { game } = table;
  dismiss();
  if (game?.status !== "won") return;
  const par = h("span", {});
  const link = h("a", { href: `/games/${game.id}/review/` }, "Review the game");
  table.part("win-extras").append(h("p", { class: "small" }, par, link));
  if (!game.deal || game.free_cells < 4) return;
  const facts = await factsOf(game.deal).catch(() => null);
  if (facts?.par) par.textContent = `${againstPar(game.moves, facts.par)} (${facts.par}) · `;
}

/**
 * Asks about the position on show. An answer about one that the player has since left is dropped.
 * @param {Table} table @param {"hint" | "verdict"} kind @param {(answer: any) => unknown} show
 */
async function withHelp(table, kind, show) {
  const id = table.game?.id;
  if (!id || !table.playable) return;
  if (!table.game?.assisted && helpedId !== id && !(await accepts())) return;
  await whileBusy(find(`[data-action="${kind}"]`, table.root), async () => {
    const { play } = table;
    await table.saved();
    const slow = setTimeout(() => table.notify("The solver is thinking…"), 400);
    const answer = await ask("POST", `games/${id}/${kind}/`).finally(() => {
      clearTimeout(slow);
      table.notify("");
    });
    if (table.game?.id !== id) return;
    helpedId = id;
    showAssisted(table, true);
    if (table.play?.position === play?.position) await show(answer);
  });
}

/** Once a game, so that a slip of the finger cannot cost a ranked time. */
function accepts() {
  return confirmed({
    title: "Ask the solver?",
    text: "This game, and any later one of yours on this deal, will be marked as assisted and stay off the leaderboards.",
    yes: "Ask the solver",
    no: "Play on alone",
    style: "primary",
  });
}

/** @param {string} label @param {() => unknown} onclick */
const button = (label, onclick) => h("button", { class: "button small", onclick }, label);

function dismiss() {
  notice.remove();
  afterDismissal();
}
