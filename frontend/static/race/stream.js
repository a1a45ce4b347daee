/** The button of templates/race/_stream.html. */

import { onPress } from "../site/components.js";
import { find } from "../site/dom.js";
import { copy } from "../site/share.js";

/** @type {HTMLAnchorElement} */
const link = find("#overlay-link");
onPress(find("#copy-overlay"), () => copy(link.href, "Copied. Paste it into a browser source."));
