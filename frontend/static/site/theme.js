// A classic script, so that the chosen colours are in place before the first paint.
{
  const { dataset } = document.documentElement;
  try {
    const stored = JSON.parse(localStorage.getItem("freecell:preferences") ?? "{}");
    const account = JSON.parse(document.getElementById("preferences")?.textContent ?? "{}");
    const { theme, felt } = { ...stored, ...account };
    if (theme === "light" || theme === "dark") dataset.theme = theme;
    if (felt) dataset.felt = felt;
  } catch {
    // Storage is blocked or spoilt: the system's theme will do.
  }
}
