/** /games/<id>/ghost/: where a "beat my time" link leads. */

import { copy } from "../game/clipboard.js";
import { find } from "../site/dom.js";
import "../site/illustrations.js";
import { onPress } from "../site/parts.js";
import { goToRace } from "./finding.js";

const start = find("[data-ghost]");
onPress(start, () => goToRace(`games/${start.dataset.ghost}/ghost/`));
onPress(find("#copy-link"), () =>
  copy(location.href, "Copied. Whoever opens it races this recording."),
);
