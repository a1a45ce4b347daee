import { find } from "../site/dom.js";

find(".unread-notice button").onclick = () => find(".unread-notice").remove();
