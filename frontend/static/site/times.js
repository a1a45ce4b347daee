/** Puts each `<time>` that names an instant in the reader's own zone. */

/** @param {ParentNode} within */
export function showTimes(within = document) {
  for (const element of within.querySelectorAll("time")) {
    if (element.dateTime.includes("T")) element.textContent = localTime(element.dateTime);
  }
}

/** "Fri 25 Dec, 19:00 CET", or the reader's own way to write that. @param {string} instant */
export function localTime(instant) {
  const date = new Date(instant);
  return date.toLocaleString(undefined, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

showTimes();
