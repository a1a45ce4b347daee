/** /games/<id>/review/ */

import { embedded, find } from "../site/dom.js";
import { AnalysisBoard } from "./analysis-board.js";

new AnalysisBoard(embedded("study"), find(".analysis").dataset.reviewOf);
