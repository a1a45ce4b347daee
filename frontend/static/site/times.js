/** Writes each `<time>` as the reader's region does, and an instant in their own zone. */

import { locale } from "./i18n.js";

/** CLDR's letters, as the `day` filter takes them. @type {Record<string, Intl.DateTimeFormatOptions>} */
const PARTS = {
  y: { year: "numeric" },
  MMM: { month: "short" },
  MMMM: { month: "long" },
  d: { day: "numeric" },
  E: { weekday: "short" },
  EEEE: { weekday: "long" },
  H: { hour: "numeric" },
  m: { minute: "2-digit" },
};

/** @param {ParentNode} within */
export function showTimes(within = document) {
  for (const element of within.querySelectorAll("time")) {
    const { dateTime, dataset } = element;
    if (dataset.parts) element.textContent = localDay(dateTime, dataset.parts);
    else if (dateTime.includes("T")) element.textContent = localTime(dateTime);
  }
}

/** "25 Dec 2026". @param {string} when An instant, or a day that is the same for everyone. */
export function localDay(when, skeleton = "yMMMd") {
  const parts = (skeleton.match(/(.)\1*/g) ?? []).map((letters) => PARTS[letters]);
  const timeZone = when.includes("T") ? undefined : "UTC";
  return new Date(when).toLocaleString(locale, Object.assign({ timeZone }, ...parts));
}

/** "Fri 25 Dec, 19:00 CET", or the reader's own way to write that. @param {string} instant */
export function localTime(instant) {
  const date = new Date(instant);
  return date.toLocaleString(locale, {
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
