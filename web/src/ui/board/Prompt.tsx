import type { ComponentChildren } from "preact";
import { aids, isSimple } from "../../data/storage/values/settings";
import { t, withSquareNames } from "../language";
import { Faces } from "./Die";
import "./prompt.css";

interface Props {
  /** A die or a cube, at the left. */
  figure?: ComponentChildren;
  title: string;
  detail?: ComponentChildren;
  /** The board shows what the detail says, so the simple view leaves it to screen readers. */
  brief?: boolean;
  /** Small print, under the detail. */
  note?: ComponentChildren;
  aside?: ComponentChildren;
  /** A last line, under a rule. */
  footer?: ComponentChildren;
  /** `active`: it is waiting for the player. `warning`: something stood in the way. */
  tone?: "active" | "warning";
}

/** The card beside the board that says what is happening. */
export function Prompt({ figure, title, detail, brief, note, aside, footer, tone }: Props) {
  return (
    <section class={`card prompt ${tone ?? ""}`} aria-label={t("table.prompt")}>
      <div class="prompt-body">
        {figure && <div class="figure">{figure}</div>}
        <div class="words">
          <h2>{title}</h2>
          {detail && <div class={brief && isSimple() ? "detail unseen" : "detail"}>{detail}</div>}
          {note && <small>{note}</small>}
        </div>
        {aside}
      </div>
      {footer && <div class="prompt-footer spread">{footer}</div>}
    </section>
  );
}

/** Words that the simple view may shorten. A screen reader gets them whole. */
export function abridged(words: () => string | undefined) {
  const [short, whole] = [words(), withSquareNames(() => words() ?? "")];
  if (!short || short === whole) return short;
  return (
    <>
      <span aria-hidden="true">{short}</span>
      <span class="unseen">{whole}</span>
    </>
  );
}

/** A prompt's footer with a seat's safe faces, unless the player has turned that aid off. */
export function safeFacesLine(label: string, safe: readonly number[] | undefined) {
  if (!safe || !aids().safeFaces) return undefined;
  return (
    <>
      <span>{label}</span>
      <Faces safe={safe} />
    </>
  );
}
