// A classic script, so that the chosen colours are in place before the first paint.
{
  const { dataset } = document.documentElement;
  try {
    const stored = (/** @type {string} */ key) =>
      JSON.parse(localStorage.getItem(`freecell:${key}`) ?? "{}");
    const account = JSON.parse(document.getElementById("preferences")?.textContent ?? "{}");
    const { theme, felt } = {
      ...stored("preferences"),
      ...account,
      ...stored("unsent-preferences"),
    };
    if (theme === "light" || theme === "dark") dataset.theme = theme;
    else delete dataset.theme;
    if (felt) dataset.felt = felt;
  } catch {
    // Storage is blocked or spoilt: the system's theme will do.
  }
}
