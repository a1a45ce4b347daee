/** The page that stands in for any that needs the server. It gives way when the site is back. */

import { api } from "../site/api.js";
import { find } from "../site/dom.js";
import { dealNumber, messageOf } from "../site/format.js";
import { ngettext } from "../site/i18n.js";
import { recall } from "../site/storage.js";
import { offlineGames } from "./games.js";

const RETRY_MS = 8000;

const isHome = location.pathname === "/";
find("#at-home").hidden = !isHome;
find("#elsewhere").hidden = isHome;

const ticket = recall("player")?.ticket ?? null;
const waiting = offlineGames().filter((game) => game.ticket === ticket && game.commands.length);
find("#waiting").hidden = !waiting.length;
find("#waiting").textContent = ngettext(
  "%(count)s game is waiting on this device, and will be sent when the site can be reached.",
  "%(count)s games are waiting on this device, and will be sent when the site can be reached.",
  waiting.length,
);

const number = /** @type {HTMLInputElement} */ (find("#deal"));
find("#by-number").onsubmit = (event) => {
  event.preventDefault();
  try {
    location.assign(`/play/${dealNumber(number.value)}/`);
  } catch (error) {
    find("#deal-error").textContent = messageOf(error);
  }
};

/** Not a reload, which would send a form again. */
function leaveIfBack() {
  const address = location.pathname === "/language/" ? "/" : location.pathname + location.search;
  if (!document.hidden && !number.value)
    api("GET", "me/").then(
      () => location.replace(address),
      () => {},
    );
}
setInterval(leaveIfBack, RETRY_MS);
addEventListener("online", leaveIfBack);
