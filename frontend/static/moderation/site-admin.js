// The server refuses a large body unread, which would lose the rest of the form.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement && target.dataset.maxBytes)) return;
  const fits = (target.files?.[0]?.size ?? 0) <= Number(target.dataset.maxBytes);
  target.setCustomValidity(fits ? "" : (target.dataset.tooLarge ?? ""));
  target.reportValidity();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".whole-link")) target.select();
});
