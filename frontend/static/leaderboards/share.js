import { _ } from "../site/i18n.js";
import { share } from "../site/share.js";

/** Passes on a daily result, with a link to today's deal and none to the replay. @param {string} text */
export const shareDaily = (text) =>
  share(
    { text: `${text}\n${location.origin}/daily/` },
    _("Your result is copied. It gives nothing away."),
  );
