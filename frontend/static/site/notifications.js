/** On every page of a signed-in player: shows them online, and brings invitations and notices. */

import { api } from "./api.js";
import { h } from "./dom.js";
import { _ } from "./i18n.js";
import { Socket } from "./socket.js";
import { toast, whileBusy } from "./toast.js";

/** The invitations on show, by room. @type {Map<string, HTMLElement>} */
const invitations = new Map();

new Socket("/ws/me/", {
  onMessage(message) {
    if (message.type === "invitation") showInvitation(message);
    if (message.type === "notice") showNotice(message);
  },
});

/** A page that shows the news itself cancels the event. @param {{text: string, url?: string}} notice */
function showNotice({ text, url }) {
  if (!document.dispatchEvent(new CustomEvent("notice", { detail: url, cancelable: true }))) return;
  const link = url && url !== location.pathname && h("a", { href: url }, _("Take a look"));
  toast(text, { seconds: 12, actions: link ? [link] : undefined });
}

/** @param {{code: string, sender: {name: string}}} invitation */
function showInvitation({ code, sender }) {
  const room = `/races/${code}/`;
  if (location.pathname === room || invitations.get(code)?.isConnected) return;
  /** @param {string} label @param {string} style @param {() => unknown} action */
  const button = (label, style, action) =>
    h(
      "button",
      { class: `button small ${style}`, onclick: (e) => whileBusy(e.target, action) },
      label,
    );
  const actions = [
    button(_("Accept"), "primary", async () => {
      await api("POST", `races/${code}/join/`).finally(() => shown.remove());
      location.assign(room);
    }),
    button(_("Decline"), "", () => {
      shown.remove();
      return api("POST", `races/${code}/decline/`);
    }),
  ];
  const text = _("%(name)s challenges you to a race.", { name: sender.name });
  const shown = toast(text, { actions, seconds: 300 });
  invitations.set(code, shown);
}
