/** The daily deal's card: its Play button, its countdown and its share button. */

import { lazily } from "../site/api.js";
import { fill, find, h } from "../site/dom.js";
import { clock } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";
import { whileBusy } from "../site/toast.js";
import { shareDaily } from "./share.js";

const card = find(".daily-card");

const loadSource = lazily(() => import("../game/server-source.js"));
const form = card.querySelector("form");
form?.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(event.submitter, async () => {
    // The server must know of every move, or it would take a game for an untouched one.
    await (await loadSource()).sendLeftovers();
    find("[name=autoplay]", form).setAttribute("value", String(preferences.autoplay));
    form.submit();
  });
});

const button = card.querySelector("[data-share]");
button?.addEventListener("click", () => shareDaily(button.getAttribute("data-share") ?? ""));

const countdown = card.querySelector("[data-ends-in-ms]");
if (countdown) {
  // Counted from the page's arrival, so a wrong device clock is harmless.
  const endsAt = Date.now() + Number(countdown.getAttribute("data-ends-in-ms"));
  const tick = () => {
    const left = endsAt - Date.now();
    if (left <= 0) return fill(countdown, h("a", { href: "/daily/" }, _("A new deal is ready")));
    const time = clock(left);
    fill(
      countdown,
      countdown.hasAttribute("data-is-over")
        ? _("Next deal in %(time)s", { time })
        : _("Ends in %(time)s", { time }),
    );
    setTimeout(tick, (left % 1000) + 1);
  };
  tick();
}
