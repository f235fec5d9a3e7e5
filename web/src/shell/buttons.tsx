import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

const DOUBLE_TAP_MS = 500;

interface ButtonProps {
  /** Without one the button is idle. It stays focusable, so a keyboard player keeps their place. */
  onClick?: false | (() => void);
  /** `choosing` marks a main button that waits for the board, where a keyboard player goes first. */
  main?: boolean | "choosing";
  label?: string;
  children: ComponentChildren;
}

export function PanelButton({ onClick, main, label, children }: ButtonProps) {
  return (
    <button
      type="button"
      class={main === "choosing" ? "main choosing" : main ? "main" : undefined}
      aria-label={label}
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      {children}
    </button>
  );
}

/** A main button that is idle at first, so the second half of a double tap can't dismiss what has just come up. */
export function PatientButton({ onClick, children }: Pick<ButtonProps, "onClick"> & { children: string }) {
  const [ready, setReady] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setReady(children), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, [children]);
  return (
    <PanelButton main onClick={ready === children && onClick}>
      {children}
    </PanelButton>
  );
}
