/** What can be done about another player, given what they are to me. */

import { goToRace } from "../race/open-room.js";
import { api } from "../site/api.js";
import { actionButton } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { _, ngettext, pgettext } from "../site/i18n.js";

/**
 * @typedef {import("../site/components.js").Player & {
 *   relation: "none" | "asked" | "asking" | "friend" | "blocked",
 *   online: boolean | null,
 * }} Acquaintance
 */
/** @typedef {{username: string, wins: number, losses: number, ties: number}} Rivalry */

/** @param {Acquaintance} other @param {() => unknown} onChange */
export function relationButtons(other, onChange) {
  const name = encodeURIComponent(other.username);
  /** @param {string} label @param {() => unknown} action */
  const button = (label, action, style = "") =>
    actionButton(label, action, { style, about: other.name });
  /** @param {"POST" | "DELETE"} method @param {string} list */
  const change = (method, list) => () => api(method, `${list}/${name}/`).then(onChange);
  const block = button(
    pgettext("verb", "Block"),
    async () => (await blockIfSure(other)) && onChange(),
    "quiet",
  );
  const remove = async () => (await confirmRemoval(other)) && change("DELETE", "friends")();
  const challenge = () => goToRace("challenges/", { username: other.username });
  return {
    none: [button(_("Add friend"), change("POST", "friends"), "primary"), block],
    asked: [button(_("Withdraw request"), change("DELETE", "friends"))],
    asking: [
      button(_("Accept"), change("POST", "friends"), "primary"),
      button(_("Decline"), change("DELETE", "friends")),
      block,
    ],
    friend: [
      button(pgettext("verb", "Challenge"), challenge, "primary"),
      button(_("Remove"), remove, "quiet"),
      block,
    ],
    blocked: [button(_("Unblock"), change("DELETE", "blocks"))],
  }[other.relation];
}

/** Whether they were blocked. @param {import("../site/components.js").Player} other */
export async function blockIfSure({ username, name }) {
  const sure = await confirmed({
    title: _("Block %(name)s?", { name }),
    text: _(
      "They will not be able to invite you, join your rooms or reach you in chat. They are not told.",
    ),
    yes: pgettext("verb", "Block"),
    no: _("Cancel"),
  });
  if (sure) await api("POST", `blocks/${encodeURIComponent(username)}/`);
  return sure;
}

/** @param {Rivalry | undefined} rivalry */
export function describeRivalry(rivalry) {
  if (!rivalry) return _("No races yet");
  const { wins, losses, ties } = rivalry;
  const score = { score: `${wins}–${losses}` };
  const standings = ties
    ? [
        ngettext(
          "You trail %(score)s, %(count)s tied",
          "You trail %(score)s, %(count)s tied",
          ties,
          score,
        ),
        ngettext(
          "Level at %(score)s, %(count)s tied",
          "Level at %(score)s, %(count)s tied",
          ties,
          score,
        ),
        ngettext(
          "You lead %(score)s, %(count)s tied",
          "You lead %(score)s, %(count)s tied",
          ties,
          score,
        ),
      ]
    : [
        _("You trail %(score)s", score),
        _("Level at %(score)s", score),
        _("You lead %(score)s", score),
      ];
  return standings[Math.sign(wins - losses) + 1];
}

/** @param {Acquaintance} other */
function confirmRemoval({ name }) {
  return confirmed({
    title: _("Remove %(name)s?", { name }),
    text: _("To be friends again, one of you has to ask and the other accept."),
    yes: _("Remove"),
    no: pgettext("a friend", "Keep"),
  });
}
