import { _, locale, number, pgettext } from "./i18n.js";

/**
 * A running clock: 1:07, or 1:02:07.
 * @param {number} ms
 */
export function clock(ms) {
  const total = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
  const twoDigits = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(total % 60)}`;
}

/**
 * A result's time, to the tenth of a second: 1:07.4.
 * @param {number} ms
 */
export function resultTime(ms) {
  return `${clock(ms)}${number(0.5).slice(1, -1)}${Math.floor(ms / 100) % 10}`;
}

/**
 * "1st", "12th", "23rd".
 * @param {number} place
 */
export function ordinal(place) {
  const values = { place: number(place) };
  const form = new Intl.PluralRules(locale, { type: "ordinal" }).select(place);
  if (form === "one") return pgettext("a place, as 1st", "%(place)sst", values);
  if (form === "two") return pgettext("a place, as 2nd", "%(place)snd", values);
  if (form === "few") return pgettext("a place, as 3rd", "%(place)srd", values);
  return pgettext("a place, as 4th", "%(place)sth", values);
}

/** Marks stand only between groups of three digits, so that "6.17" is not 617. */
const DEAL_NUMBER =
  /^(?:(?:game|deal) ?)?(?:(?:number|no\.?) ?)?[:=]? ?#? ?(\d+|[1-9]\d{0,2}([ ,.'’_])\d{3}(?:\2\d{3})*)\.?$/i;

/** Reads "617", "#617", "Deal: 617" and "1 000 000". @param {string} text */
export function dealNumber(text) {
  const typed = text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  const deal = Number(DEAL_NUMBER.exec(typed)?.[1].replace(/\D/g, "") ?? 0);
  if (deal < 1 || deal >= 2 ** 33)
    throw new Error(_("Deals are numbered from 1 to 8,589,934,591."));
  return deal;
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
