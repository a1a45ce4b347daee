/** /learn/: the lessons, one at a time, beside the table. Nothing here needs the server. */

import { mountTable } from "../game/table.js";
import { fill, find, h } from "../site/dom.js";
import { _ } from "../site/i18n.js";
import { recall, remember } from "../site/storage.js";
import { Lesson } from "./lessons.js";

const lessons = [...find("#lessons").querySelectorAll("article")].map(
  (element, i) => new Lesson(element, i + 1),
);
const table = mountTable(find(".card-table"));
/** @type {Set<string>} */
const passed = new Set(stored());
let lesson = lessons[0];

/** Another tab may have added to it. @returns {string[]} */
function stored() {
  const ids = recall("lessons");
  return Array.isArray(ids) ? ids : [];
}

/** @param {Lesson} next */
function open(next) {
  lesson = next;
  for (const other of lessons) other.element.hidden = other !== lesson;
  history.replaceState(null, "", `#${lesson.id}`);
  table.lock(false);
  table.start(lesson.source());
  find("h2", lesson.element).focus();
}

function lessonAsked() {
  const named = lessons.find(({ id }) => location.hash === `#${id}`);
  return named ?? lessons.find(({ id }) => !passed.has(id)) ?? lessons[0];
}

/** @param {boolean} isPassed */
function render(isPassed) {
  const isLast = lesson === lessons.at(-1);
  const moral = find(".lesson-moral", lesson.element);
  document.getElementById("moral")?.removeAttribute("id");
  moral.id = "moral";
  lesson.element.classList.toggle("is-passed", isPassed);
  find("#lesson-actions").hidden = false;
  find("#next").hidden = !isPassed || isLast;
  find("#play").hidden = find("#puzzles").hidden = !isPassed || !isLast;
  find("#show-me").hidden = isPassed;
  find("#again").hidden = isPassed && isLast;
  fill(find("#lesson-list"), ...lessons.map(listItem));
}

/** @param {Lesson} listed */
function listItem(listed) {
  const isPassed = passed.has(listed.id);
  const title = find("h2", listed.element).textContent;
  const { number } = listed;
  const look = {
    class: isPassed && "is-passed",
    "aria-current": listed === lesson && "step",
    "aria-label": isPassed
      ? _("%(number)s. %(title)s, done", { number, title })
      : `${number}. ${title}`,
    onclick: () => open(listed),
  };
  return h("li", {}, h("button", look, h("b", {}, number), h("span", {}, title)));
}

function showMe() {
  if (!table.play) return;
  const { undos, move } = lesson.hint(table.play);
  table.command(...Array(undos).fill("undo"));
  table.showHint(move);
}

table.setCaption(_("Lesson"));
table.use({
  onChange({ play }) {
    if (!play) return;
    const isPassed = lesson.isPassed(play.position);
    if (isPassed) {
      passed.add(lesson.id);
      remember("lessons", [...new Set([...stored(), ...passed])]);
      table.lock(true);
    }
    render(isPassed);
    // The button is described by the moral, so a screen reader reads that out too.
    if (isPassed) find(lesson === lessons.at(-1) ? "#play" : "#next").focus();
    else if (lesson.isOverdue(play)) {
      const help = h("button", { class: "button small", onclick: showMe }, _("Show the way"));
      table.showNotice(h("p", {}, _("Not there yet. Play on, or undo.")), help);
    }
  },
});

find("#next").onclick = () => open(lessons[lesson.number]);
find("#again").onclick = () => open(lesson);
find("#show-me").onclick = showMe;
addEventListener("hashchange", () => {
  if (lessons.some(({ id }) => location.hash === `#${id}`)) open(lessonAsked());
});
open(lessonAsked());

const code = new URLSearchParams(location.search).get("race");
if (code) import("./seat.js").then(({ keepSeat }) => keepSeat(code)).catch(() => {});
