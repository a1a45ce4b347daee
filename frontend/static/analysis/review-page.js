/** /games/<id>/review/ */

import { find } from "../site/dom.js";
import { embedded } from "../site/parts.js";
import { Bench } from "./bench.js";

new Bench(embedded("study"), find(".bench").dataset.reviewOf);
