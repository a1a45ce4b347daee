/** What can be done about another player, given what they are to me. */

import { goToRace } from "../race/open-room.js";
import { api } from "../site/api.js";
import { actionButton } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";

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
  const block = button("Block", async () => (await blockIfSure(other)) && onChange(), "quiet");
  const remove = async () => (await confirmRemoval(other)) && change("DELETE", "friends")();
  const challenge = () => goToRace("challenges/", { username: other.username });
  return {
    none: [button("Add friend", change("POST", "friends"), "primary"), block],
    asked: [button("Withdraw request", change("DELETE", "friends"))],
    asking: [
      button("Accept", change("POST", "friends"), "primary"),
      button("Decline", change("DELETE", "friends")),
      block,
    ],
    friend: [button("Challenge", challenge, "primary"), button("Remove", remove, "quiet"), block],
    blocked: [button("Unblock", change("DELETE", "blocks"))],
  }[other.relation];
}

/** Whether they were blocked. @param {import("../site/components.js").Player} other */
export async function blockIfSure({ username, name }) {
  const sure = await confirmed({
    title: `Block ${name}?`,
    text: "They will not be able to invite you, join your rooms or reach you in chat. They are not told.",
    yes: "Block",
    no: "Cancel",
  });
  if (sure) await api("POST", `blocks/${encodeURIComponent(username)}/`);
  return sure;
}

/** @param {Rivalry | undefined} rivalry */
export function describeRivalry(rivalry) {
  if (!rivalry) return "No races yet";
  const { wins, losses, ties } = rivalry;
  const standing = ["You trail", "Level at", "You lead"][Math.sign(wins - losses) + 1];
  return `${standing} ${wins}–${losses}${ties ? `, ${ties} tied` : ""}`;
}

/** @param {Acquaintance} other */
function confirmRemoval({ name }) {
  return confirmed({
    title: `Remove ${name}?`,
    text: "To be friends again, one of you has to ask and the other accept.",
    yes: "Remove",
    no: "Keep",
  });
}
