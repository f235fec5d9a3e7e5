let usingKeyboard = false;

addEventListener("keydown", () => (usingKeyboard = true), true);
addEventListener("pointerdown", () => (usingKeyboard = false), true);

/** Leads a keyboard player to their next step, unless they are typing or are busy in another part of the page. */
export function leadFocus(selector: string): void {
  const focused = document.activeElement;
  const idle =
    !focused ||
    focused.matches("body, main") ||
    focused.closest(".board, .panel, .aside .buttons:not(.stepping), .reserve");
  if (usingKeyboard && idle && !focused?.matches("input")) document.querySelector<HTMLElement>(selector)?.focus();
}
