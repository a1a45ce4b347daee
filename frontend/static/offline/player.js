// A classic script, before theme.js. An offline copy of a page is the same for everyone, so this
// gives it what the server would have said of the player. offline/install.js has stored that.
try {
  const { preferences, ...player } = JSON.parse(localStorage.getItem("freecell:player") ?? "{}");
  const text = JSON.stringify(preferences ?? {});
  const element = { id: "preferences", type: "application/json", text };
  document.head.append(Object.assign(document.createElement("script"), element));
  // The body is there by then, and no module has run.
  const name = () => Object.assign(document.body.dataset, player);
  document.addEventListener("readystatechange", name, { once: true });
} catch {
  // Storage is blocked or spoilt: a visitor's page will do.
}
