import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language";
import { settings } from "../stored/settings";
import { Faces } from "./Die";
import "./prompt.css";

const DOUBLE_TAP_MS = 500;

interface Props {
  /** A die or a cube, at the left. */
  figure?: ComponentChildren;
  title: string;
  detail?: ComponentChildren;
  aside?: ComponentChildren;
  /** A last line, under a rule. */
  footer?: ComponentChildren;
  /** `active`: it is waiting for the player. `warning`: something stood in the way. */
  tone?: "active" | "warning";
}

/** The card beside the board that says what is happening. */
export function Prompt({ figure, title, detail, aside, footer, tone }: Props) {
  return (
    <section class={`card prompt ${tone ?? ""}`} aria-label={t("table.prompt")}>
      <div class="prompt-body">
        {figure && <div class="figure">{figure}</div>}
        <div class="words">
          <h2>{title}</h2>
          {detail && <div class="detail">{detail}</div>}
        </div>
        {aside}
      </div>
      {footer && <div class="prompt-footer spread">{footer}</div>}
    </section>
  );
}

/** A prompt's footer with a seat's safe faces, unless the player has turned that aid off. */
export function safeFacesLine(label: string, safe: readonly number[] | undefined) {
  if (!safe || !settings.value.safeFaces) return undefined;
  return (
    <>
      <span>{label}</span>
      <Faces safe={safe} />
    </>
  );
}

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
