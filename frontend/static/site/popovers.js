/** Menus are popovers, which came with Safari 17. In older browsers a class opens them. */

const isNative = "showPopover" in HTMLElement.prototype;
const OPEN = isNative ? ":popover-open" : "[popover].is-open";

/** Closes the menu that this element is in, if any. @param {Element | null | undefined} element */
export function closeMenuOf(element) {
  const menu = /** @type {HTMLElement | null | undefined} */ (element?.closest(OPEN));
  menu?.hidePopover?.();
  menu?.classList.remove("is-open");
  if (menu && !isNative) buttonOf(menu)?.setAttribute("aria-expanded", "false");
}

/** @param {Element} menu @returns {HTMLElement | null} */
const buttonOf = (menu) => document.querySelector(`[popovertarget="${menu.id}"]`);

if (!isNative) {
  // Not "click", which iOS sends only for what it takes to be clickable.
  addEventListener("pointerdown", ({ target }) => {
    const open = document.querySelector(OPEN);
    const isAt = (/** @type {Element | null} */ part) =>
      part?.contains(/** @type {Node} */ (target));
    if (open && !isAt(open) && !isAt(buttonOf(open))) closeMenuOf(open);
  });
  addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest?.("[popovertarget]");
    const menu = document.getElementById(button?.getAttribute("popovertarget") ?? "");
    if (!menu) return;
    const open = document.querySelector(OPEN);
    closeMenuOf(open);
    button?.setAttribute("aria-expanded", `${menu.classList.toggle("is-open", menu !== open)}`);
  });
  addEventListener("keydown", ({ key }) => {
    const open = key === "Escape" && document.querySelector(OPEN);
    if (!open) return;
    if (open.contains(document.activeElement)) buttonOf(open)?.focus();
    closeMenuOf(open);
  });
}

// The header's bar shows the links that fit, which depends on the language. The menu has them all.
function offerTheRest() {
  const bar = document.getElementById("site-nav");
  if (bar && !bar.matches(OPEN))
    bar.parentElement?.classList.toggle("is-crowded", bar.scrollHeight > bar.clientHeight);
}
offerTheRest();
addEventListener("resize", offerTheRest);
document.fonts.ready.then(offerTheRest);
