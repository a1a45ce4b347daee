/** On every page: sends the games, moves and preferences that earlier pages could not. */

import { lazily } from "./api.js";
import { h } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import "./preferences.js";
import { keysAfter, recall, remember } from "./storage.js";
import { toast } from "./toast.js";

/** @import { Game } from "../game/records.js" */

const RETRY_MS = 8000;
const load = lazily(() => import("../game/server-source.js"));
/** @type {{except?: () => string | undefined, onSent?: (games: Game[]) => void}} */
let table = {};
let isSending = false;
/** What the site has answered for and not taken. Only a later page tries it again. */
let refused = "";

/** For the solo table, which sends its own game's moves. @param {typeof table} own */
export function keepSending(own) {
  table = own;
  send();
  setInterval(send, RETRY_MS);
  addEventListener("online", send);
}

function waiting() {
  const unsaved = keysAfter("unsaved:").filter((id) => id !== table.except?.());
  return [...unsaved, ...keysAfter("offline:")].sort();
}

async function send() {
  const tried = waiting();
  if (isSending || !tried.length || tried.join() === refused) return;
  isSending = true;
  try {
    const { won, offline } = await (await load()).sendLeftovers(table.except?.());
    const left = waiting();
    if (left.every((id) => tried.includes(id))) refused = left.join();
    table.onSent?.(offline);
    const { player } = document.body.dataset;
    const own = offline.filter(
      (game) => game.version && (player ? game.player.username === player : game.player.guest),
    );
    if (!won.length && !own.length) return;
    const news = { won: won[0], offline: own.length };
    if (!document.querySelector("[data-shows-games]")) return tell(news);
    // The page was written before they arrived.
    remember("sent-win", news);
    location.reload();
  } catch {
    // The next turn tries again.
  } finally {
    isSending = false;
  }
}

/** @param {{won?: string, offline?: number}} news */
function tell({ won, offline }) {
  if (won) {
    const link = h("a", { href: `/games/${won}/?result` }, _("See your result"));
    toast(_("Your win is saved now."), { seconds: 12, actions: [link] });
  }
  if (offline)
    toast(
      ngettext(
        "%(count)s offline game is saved now.",
        "%(count)s offline games are saved now.",
        offline,
      ),
    );
}

tell(recall("sent-win") ?? {});
remember("sent-win", null);
if (!document.getElementById("opening")) keepSending({});
