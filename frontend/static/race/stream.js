/** The button of templates/race/_stream.html. */

import { onPress } from "../site/components.js";
import { find } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { copy } from "../site/share.js";

const button = find("#copy-overlay-link");
const address = location.origin + button.dataset.url;
onPress(button, () => copy(address, _("Copied. Paste it into a browser source.")));
