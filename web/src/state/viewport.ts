// The part of the window that a phone's keyboard leaves.

/** With less height than this, a field has the screen to itself and its question. */
const CRAMPED_PIXELS = 520;
const FIELDS = ".stage :is(input:not([type=range]), textarea, .code-editor > div)";

/** Safari lays the page out behind its keyboard, so only the visual viewport says how much room there is. */
export function followViewport(): void {
  const [root, viewport] = [document.documentElement, window.visualViewport];
  if (!viewport) return;
  const measure = (): void => {
    // Someone who has pinched to zoom in wants to look around the page as it is.
    const isZoomed = viewport.scale > 1.01;
    root.style.setProperty("--room", `${Math.round(viewport.height * viewport.scale)}px`);
    root.style.setProperty("--room-top", `${isZoomed ? 0 : viewport.offsetTop}px`);
    const isCramped = viewport.height * viewport.scale < CRAMPED_PIXELS;
    const field = document.activeElement;
    const hasKeyboard = matchMedia("(pointer: coarse)").matches && field?.matches(FIELDS);
    root.classList.toggle("is-typing", Boolean(isCramped && hasKeyboard && !field?.closest("dialog")));
  };
  for (const change of ["resize", "scroll"]) viewport.addEventListener(change, measure);
  document.addEventListener("focusin", measure);
  // The next field, if there is one, has the focus by then.
  document.addEventListener("focusout", () => setTimeout(measure));
  // A field that is taken away sends no event.
  new MutationObserver(() => root.classList.contains("is-typing") && measure()).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
  measure();
}
