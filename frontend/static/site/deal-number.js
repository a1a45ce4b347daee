/** Reads "617", "#617" and "1,000,000". @param {string} text */
export function dealNumber(text) {
  const digits = text.normalize("NFKC").replace(/^\s*#|[\s,.'’]/g, "");
  const number = /^\d+$/.test(digits) ? Number(digits) : 0;
  if (number < 1 || number >= 2 ** 33)
    throw new Error("Deals are numbered from 1 to 8,589,934,591.");
  return number;
}
