/** /series/<code>/ */

import { api } from "../site/api.js";
import { onPress } from "../site/components.js";
import { confirmed } from "../site/dialogs.js";
import { find } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";

const STOP = {
  title: _("Stop this series?"),
  text: _(
    "Its next tournament is cancelled and no more are made. One that is running plays on, and the season tables stay.",
  ),
  yes: _("Stop it"),
  no: _("Keep it"),
};

const feed = find("#copy-feed");
onPress(feed, () =>
  copy(feed.dataset.feed ?? "", _("Copied. In your calendar, subscribe to this address.")),
);

const stop = document.getElementById("stop");
if (stop) {
  onPress(stop, async () => {
    if (!(await confirmed(STOP))) return;
    await api("POST", `series/${stop.dataset.code}/stop/`);
    location.reload();
  });
}
