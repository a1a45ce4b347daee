/** Bringing others to the lobby: its link, and friends who are a click away. */

import { api } from "../site/api.js";
import { actionButton, avatar, keepFresh, listRow, onPress } from "../site/components.js";
import { find, h } from "../site/dom.js";
import { _, pgettext } from "../site/i18n.js";
import { copy } from "../site/share.js";
import { toast } from "../site/toast.js";

/** @import { Acquaintance } from "../friends/relations.js" */
/** @import { Room } from "./room.js" */

const FRIENDS_SHOWN = 8;
const REFRESH_MS = 15_000;

/** @param {Room} room */
export function showInvitations(room) {
  if (room.race.phase !== "lobby") return;
  const url = location.origin + location.pathname;
  /** @type {HTMLInputElement} */
  const link = find("#room-link");
  link.value = url;
  link.onfocus = () => link.select();
  onPress(find("#copy-link"), () => copy(url, _("The link is copied. Send it to your friends.")));
  find("#share-link").hidden = !navigator.share;
  // Closing the device's share sheet rejects, and is no error.
  find("#share-link").onclick = () =>
    navigator.share({ text: _("Race me at FreeCell."), url }).catch(() => {});

  const holder = document.querySelector("#invitable");
  if (holder) listFriends(room, holder);
}

/** @param {Room} room @param {Element} holder */
function listFriends(room, holder) {
  const seated = () => room.race.entrants.map(({ username }) => username);
  async function invitable() {
    /** @type {{results: Acquaintance[]}} */
    const { results } = room.race.you ? await api("GET", "friends/") : { results: [] };
    return results
      .filter(({ relation, username }) => relation === "friend" && !seated().includes(username))
      .sort((a, b) => Number(b.online) - Number(a.online))
      .slice(0, FRIENDS_SHOWN);
  }
  /** @param {Acquaintance} friend */
  function row({ username, name, online }) {
    const invite = async () => {
      await room.act("invite", { username });
      toast(
        online
          ? _("%(name)s is invited.", { name })
          : _("%(name)s will see it on their next visit.", { name }),
      );
    };
    const button = actionButton(pgettext("verb", "Invite"), invite, { about: name });
    return listRow(
      avatar(name, online),
      h("strong", {}, name),
      online ? _("Online") : _("Offline"),
      button,
    );
  }
  const draw = (/** @type {Acquaintance[]} */ friends) => [
    friends.length > 0 &&
      h("ul", { class: "rows", "aria-label": _("Friends") }, ...friends.map(row)),
  ];
  const refresh = keepFresh(holder, invitable, draw, REFRESH_MS);
  let known = seated().join();
  room.on("race", () => {
    if (room.race.phase === "lobby" && known !== seated().join()) refresh();
    known = seated().join();
  });
}
