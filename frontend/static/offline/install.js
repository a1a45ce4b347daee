/** On every page that the server wrote: notes who is playing, and installs the service worker. */

import { followPreferences, preferences } from "../site/preferences.js";
import { keysAfter, recall, remember } from "../site/storage.js";

const IN_ORDER = "in-order:";
const { player, guest, ticket, worker } = document.body.dataset;

// Nobody is shown the game or the progress of the player before them.
if (recall("table")?.record?.game?.player?.username !== (player ?? "")) remember("table", null);
for (const name of keysAfter(IN_ORDER))
  if (name && name !== player) remember(IN_ORDER + name, null);
followPreferences(() => remember("player", player ? { player, guest, ticket, preferences } : null));

// Browsers allow it only on HTTPS and localhost. It waits, so that the cards come first.
if (worker && navigator.serviceWorker) {
  const install = () => navigator.serviceWorker.register(worker).catch(() => {});
  if (document.readyState === "complete") install();
  else addEventListener("load", install);
}
