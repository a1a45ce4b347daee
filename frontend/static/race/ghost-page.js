/** /games/<id>/ghost/: where a "beat my time" link leads. */

import { find } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";
import "../site/illustrations.js";
import { onPress } from "../site/components.js";
import { goToRace } from "./open-room.js";

const start = find("[data-ghost]");
onPress(start, () => goToRace(`games/${start.dataset.ghost}/ghost/`));
onPress(find("#copy-link"), () =>
  copy(location.href, _("Copied. Whoever opens it races this recording.")),
);
