/** On every page of a player: sends the moves and preferences that earlier pages could not. */

import { lazily } from "./api.js";
import { h } from "./dom.js";
import "./preferences.js";
import { keysAfter, recall, remember } from "./storage.js";
import { toast } from "./toast.js";

const RETRY_MS = 8000;
const load = lazily(() => import("../game/server-source.js"));
let retry = 0;

async function send() {
  clearTimeout(retry);
  if (!keysAfter("unsaved:").length) return;
  try {
    const [won] = await (await load()).sendLeftovers();
    if (!won) return;
    if (!document.querySelector("[data-shows-games]")) return tellOfWin(won);
    // The page was written before the win arrived.
    remember("sent-win", won);
    location.reload();
  } catch {
    retry = setTimeout(send, RETRY_MS);
  }
}

/** @param {string} id */
function tellOfWin(id) {
  const link = h("a", { href: `/games/${id}/?result` }, "See your result");
  toast("Your win is saved now.", { seconds: 12, actions: [link] });
}

if (recall("sent-win")) tellOfWin(recall("sent-win"));
remember("sent-win", null);
send();
addEventListener("online", send);
