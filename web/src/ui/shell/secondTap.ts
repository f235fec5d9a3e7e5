const DOUBLE_TAP_MS = 400;
/** Here a second tap is meant: it confirms a move, adds another cube, or takes another step. */
const REPEATABLE = ".board, [data-spot], [data-repeats]";

const guard = Object.assign(document.createElement("div"), { className: "tap-guard" });
let guarding: Animation | undefined;

/** A modal dialog covers all that is outside it, so the guard follows each one in and out. */
export function keepGuardOnTop(): void {
  if (guarding) ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(guard);
}

function release() {
  guarding?.cancel();
  guarding = undefined;
  guard.remove();
}

/** Begins the moment after a press. A key has no place on the screen, so its patch is hidden. */
function cover(tap?: MouseEvent) {
  release();
  guard.style.cssText = tap ? `left: ${tap.clientX}px; top: ${tap.clientY}px` : "display: none";
  guarding = guard.animate(null, DOUBLE_TAP_MS);
  guarding.onfinish = release;
  keepGuardOnTop();
}

const countsOnce = (control: Element | null) =>
  control && !control.closest(REPEATABLE) && control.ariaDisabled !== "true";

/**
 * For a moment after a button is tapped, a clear patch lies under the finger. It takes the second half of a double
 * tap, whatever has appeared there meanwhile, and a tap anywhere else never waits. Likewise a second Enter is kept off
 * whatever the focus has been led to, unless another key came between. A held Enter counts once too.
 */
export function guardSecondTaps(): void {
  function onClick(event: MouseEvent) {
    if (event.detail && countsOnce((event.target as Element).closest("button, a"))) cover(event);
  }

  function onKey(event: KeyboardEvent) {
    const target = event.target as Element;
    const afterEnter = guarding?.playState !== "finished" && guard.isConnected && guard.style.display === "none";
    if (event.key !== "Enter") return afterEnter && release();
    // With nothing in focus, Enter goes to the main button.
    const control = target.matches("body, main") ? target : target.closest("button, a");
    if (event.repeat ? !target.closest("textarea, [data-repeats]") : afterEnter && control) {
      event.preventDefault();
      event.stopPropagation();
    } else if (countsOnce(control)) cover();
  }

  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
  // The focus stays where the first tap has led it.
  guard.addEventListener("mousedown", (event) => event.preventDefault());
}
