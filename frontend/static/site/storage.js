/** JSON in localStorage. Where the browser blocks or has filled it, nothing is remembered. */

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`freecell:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets. @returns {boolean} Whether it worked. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`freecell:${key}`);
    else localStorage.setItem(`freecell:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What follows the prefix, in each key that has it. @param {string} prefix */
export function keysAfter(prefix) {
  try {
    const whole = `freecell:${prefix}`;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(whole));
    return keys.map((key) => key.slice(whole.length));
  } catch {
    return [];
  }
}
