/** On every page that the server wrote: notes who is playing, and installs the service worker. */

import { followPreferences, preferences } from "../site/preferences.js";
import { recall, remember } from "../site/storage.js";

const { player, guest, ticket, worker } = document.body.dataset;

// Nobody is shown the game of the player before them.
if (recall("table")?.record.game.player.username !== (player ?? "")) remember("table", null);
followPreferences(() => remember("player", player ? { player, guest, ticket, preferences } : null));

// Browsers allow it only on HTTPS and localhost. It waits, so that the cards come first.
if (worker && navigator.serviceWorker) {
  const install = () => navigator.serviceWorker.register(worker).catch(() => {});
  if (document.readyState === "complete") install();
  else addEventListener("load", install);
}
