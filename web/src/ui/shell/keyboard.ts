let usingKeyboard = false;

addEventListener("keydown", () => (usingKeyboard = true), true);
addEventListener("pointerdown", () => (usingKeyboard = false), true);

// On a page that has just loaded nothing has the focus, so Enter goes to whatever is next.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.repeat || !(event.target as Element).matches("body, main")) return;
  const next = document.querySelector<HTMLElement>(".panel .real-die button, .panel .main");
  if (!next) return;
  event.preventDefault();
  if (next.matches(".choosing")) return moveFocusTo('.board button[tabindex="0"]');
  next.focus();
  if (next.matches(".main")) next.click();
});

/** Moves the keyboard's focus to the next step, unless the player is typing or is in another part of the page. */
export function moveFocusTo(selector: string): void {
  const focused = document.activeElement;
  const idle =
    !focused || focused.matches("body, main") || focused.closest(".board, .panel, .aside .buttons:not(.stepping)");
  if (usingKeyboard && idle && !focused?.matches("input")) document.querySelector<HTMLElement>(selector)?.focus();
}
