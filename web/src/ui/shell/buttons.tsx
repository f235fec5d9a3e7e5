import type { ComponentChildren } from "preact";

interface ButtonProps {
  /** Without one the button is idle. It stays focusable, so a keyboard player keeps their place. */
  onClick?: false | (() => void);
  /** `choosing` marks a main button that waits for the board, where a keyboard player goes first. */
  main?: boolean | "choosing";
  label?: string;
  /** Quick taps each count, as on a button that steps through turns. */
  repeats?: boolean;
  children: ComponentChildren;
}

export function PanelButton({ onClick, main, label, repeats, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={main === "choosing" ? "main choosing" : main ? "main" : undefined}
      aria-label={label}
      data-repeats={repeats}
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      {children}
    </button>
  );
}
