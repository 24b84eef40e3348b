const actors = "button, [role=button], [role=menuitem], [role=option]";

/** Pressing these again takes back the first press, or is how they are meant to be used. */
const repeatable = "[aria-pressed], [aria-expanded]:not([aria-haspopup]), [data-repeats]";

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Makes a double click, or an Enter key that is held down, act once on any button in the page. By the second press,
 * the button can stand for something that the user has not seen yet, or another one can have taken its place.
 */
export function actOncePerPress(): void {
  let firstPressed: Element | null = null;

  function onClick(event: MouseEvent): void {
    const actor = event.target instanceof Element ? event.target.closest(actors) : null;
    if (event.detail <= 1) {
      firstPressed = actor;
      return;
    }
    const mayRepeat = actor === firstPressed && actor?.matches(repeatable);
    if (actor && !mayRepeat) swallow(event);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !event.repeat || !(event.target instanceof Element)) return;
    // Enter in a one-line field presses its form's button.
    if (event.target.matches(`${actors}, input`) && !event.target.matches("[data-repeats]")) swallow(event);
  }

  window.addEventListener("click", onClick, true);
  window.addEventListener("keydown", onKeyDown, true);
}
