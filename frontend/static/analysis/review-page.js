/** /games/<id>/review/ */

import { find } from "../site/dom.js";
import { Bench } from "./bench.js";

new Bench(JSON.parse(find("#study").textContent ?? ""), find(".bench").dataset.reviewOf);
