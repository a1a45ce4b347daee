/**
 * Django's JavaScript catalogue, which `{% module %}` loads in every language but English.
 * Pass plain string literals, which is how `freecell translations` finds them.
 */

/** @typedef {Record<string, string | number | null | undefined>} Values */

const django = () => /** @type {any} */ (globalThis).django;
const PLACEHOLDER = /%(?:\((\w+)\)s|%)/g;

const { lang } = document.documentElement;

/** The page's language, as the reader's own region writes it. */
export const locale =
  navigator.languages.find((tag) => tag.match(/^\w+(?=-[A-Z]{2}$)/)?.[0] === lang) ??
  (lang || "en");

/** A deal's number is a name, and is never grouped. @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(locale, options);

/** Joined by "and", or by "or". @param {string[]} items @param {Intl.ListFormatType} [type] */
export const list = (items, type) => new Intl.ListFormat(locale, { type }).format(items);

/** @param {string} text @param {Values} [values] For its `%(name)s`. */
export const _ = (text, values) => filled(django()?.gettext(text) ?? text, values);

/** For a text that means two things. @param {string} context @param {string} text @param {Values} [values] */
export const pgettext = (context, text, values) =>
  filled(django()?.pgettext(context, text) ?? text, values);

/**
 * @param {string} one @param {string} many
 * @param {number} count It fills `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values) {
  const text = django()?.ngettext(one, many, count) ?? (count === 1 ? one : many);
  return filled(text, { count: number(count), ...values });
}

/**
 * A translated sentence with elements, such as links, in the places that are still open.
 * @param {string} text @param {Record<string, Node | string>} elements
 */
export const withElements = (text, elements) =>
  text.split(/%\((\w+)\)s/).map((part, i) => (i % 2 ? (elements[part] ?? `%(${part})s`) : part));

/** The server's JSON is the same for every reader, so its one stand-in name is English. @param {string} json */
export function parsed(json) {
  if (!json.includes('"Deleted player"')) return JSON.parse(json);
  return JSON.parse(json, function (key, value) {
    const isAName = (key === "name" || key === "ghost_of") && "username" in this;
    return isAName && value === "Deleted player" ? _("Deleted player") : value;
  });
}

/** @param {string} text @param {Values} [values] */
function filled(text, values = {}) {
  return text.replace(PLACEHOLDER, (all, name) =>
    name ? (name in values ? `${values[name]}` : all) : "%",
  );
}
