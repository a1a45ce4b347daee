/** /analysis/. What was pasted lives in the address's fragment, so it can be reloaded and shared. */

import { ApiError, api } from "../site/api.js";
import { fill, find, h } from "../site/dom.js";
import { messageOf } from "../site/format.js";
import { _ } from "../site/i18n.js";
import { whileBusy } from "../site/toast.js";
import { AnalysisBoard } from "./analysis-board.js";

const MAX_BYTES = 384 * 1024;

/** @type {HTMLFormElement} */
const form = find("#paste-form");
/** @type {Record<"board" | "solution", HTMLTextAreaElement>} */
const boxes = { board: find("#paste-board"), solution: find("#paste-solution") };
/** @type {HTMLSelectElement} */
const cells = find("#paste-cells");
/** @type {AnalysisBoard | null} */
let analysis = null;

const wishes = () => new URLSearchParams(location.hash.slice(1));

/** @param {URLSearchParams} wish */
async function open(wish) {
  const typed = (/** @type {string} */ name) => (wish.get(name)?.trim() ? wish.get(name) : null);
  const study = await api("POST", "imports/preview/", {
    board: typed("board"),
    solution: typed("solution"),
    cells: wish.get("cells") || null,
    reading: wish.get("reading"),
  });
  if (wish.toString() !== wishes().toString()) return;
  showBoard(true);
  analysis = new AnalysisBoard(study);
  const title = study.deal ? _("Deal %(number)s", { number: study.deal }) : _("Your layout");
  fill(
    find("#analysis-title"),
    study.deal ? h("a", { href: `/deals/${study.deal}/` }, title) : title,
  );
  find("#analysis-title").focus();
  find("#reading").hidden = !study.notes.length;
  fill(
    find("#reading ul"),
    ...study.notes.map((/** @type {string} */ note) => h("li", {}, note)),
    ...study.alternatives.map((/** @type {Record<string, string>} */ other) => {
      const href = `#${new URLSearchParams({ ...Object.fromEntries(wish), reading: other.reading })}`;
      const note = _("It also plays another way: %(rules)s.", { rules: other.reading_description });
      return h("li", {}, note, " ", h("a", { href }, _("Read it that way")));
    }),
  );
}

/** @param {boolean} shown */
function showBoard(shown) {
  analysis?.destroy();
  analysis = null;
  find(".analysis").hidden = !shown;
  find("#paste").hidden = shown;
  scrollTo(0, 0);
}

/** Says what is wrong under the box at fault, and selects the line. @param {unknown} error */
function showFault(error) {
  showBoard(false);
  const { field, line } = error instanceof ApiError ? error.body : { field: null, line: null };
  const box = field === "solution" && boxes.solution.value.trim() ? boxes.solution : boxes.board;
  find(`#${box.id}-error`).textContent = messageOf(error).replace(/^(?:deal|board|solution): /, "");
  box.ariaInvalid = "true";
  box.focus();
  const lines = box.value.split("\n");
  if (!line || line > lines.length) return;
  const end = lines.slice(0, line).join("\n").length;
  box.setSelectionRange(end - lines[line - 1].length, end);
}

async function followTheAddress() {
  const wish = wishes();
  for (const box of Object.values(boxes)) {
    box.ariaInvalid = null;
    find(`#${box.id}-error`).textContent = "";
  }
  if (!wish.has("board")) return location.hash === "#main" || showBoard(false);
  for (const field of [boxes.board, boxes.solution, cells])
    field.value = wish.get(field.name) ?? "";
  await whileBusy(find("#paste-open"), () => open(wish).catch(showFault));
}

form.onsubmit = (event) => {
  event.preventDefault();
  const given = [boxes.solution, cells].filter((field) => field.value);
  const wish = new URLSearchParams([boxes.board, ...given].map(({ name, value }) => [name, value]));
  if (wish.toString() === wishes().toString()) followTheAddress();
  else location.hash = wish.toString();
};

/** @type {HTMLInputElement} */
const chooser = find("#paste-file");
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  // Enough of a file that is too long for the server to say so.
  const bytes = new Uint8Array(await file.slice(0, 2 * MAX_BYTES + 4).arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  boxes.board.value = new TextDecoder(encoding).decode(bytes);
  chooser.value = "";
  form.requestSubmit();
};
find("#paste-choose").onclick = () => chooser.click();
addEventListener("hashchange", followTheAddress);
followTheAddress();
