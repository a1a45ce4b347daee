/** The buttons on another player's profile. */

import { api } from "../site/api.js";
import { badge } from "../site/components.js";
import { fill, find } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { toastError } from "../site/toast.js";
import { describeRivalry, relationButtons } from "./relations.js";

/** @import { Rivalry } from "./relations.js" */

const holder = find("[data-relation-to]");

async function show() {
  const other = await api("GET", `friends/${encodeURIComponent(holder.dataset.relationTo ?? "")}/`);
  /** @type {Rivalry[]} */
  const rivalries = other.relation === "friend" ? (await api("GET", "rivals/")).results : [];
  const rivalry = rivalries.find(({ username }) => username === other.username);
  fill(
    holder,
    other.online && badge(_("Online"), "success"),
    rivalry && badge(describeRivalry(rivalry)),
    ...relationButtons(other, show),
  );
}

show().catch(toastError);
