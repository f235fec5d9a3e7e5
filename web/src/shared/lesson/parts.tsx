import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { BigDie } from "../../ui/board/BigDie";
import { Faces } from "../../ui/board/Die";
import { Hand } from "../../ui/board/Signs";
import type { Names } from "../../ui/board/words";
import { t } from "../../ui/language";
import { Face } from "../../ui/rivals/Face";
import { type Mood, rivalName } from "../../ui/rivals/rivals";
import { PanelButton } from "../../ui/shell/buttons";
import { useAnnouncement } from "../../ui/shell/useAnnouncement";
import { useReadAloud } from "./voice";

const HESITATION_MS = 4000;

export const names: Names = (seat) => (seat === "S" ? t("seat.you") : rivalName("pip"));

/** Whether `situation` has stayed the same for a while. */
export function useIdle(situation: string): boolean {
  const [stale, setStale] = useState<string>();
  useEffect(() => {
    setStale(undefined);
    const timer = setTimeout(() => setStale(situation), HESITATION_MS);
    return () => clearTimeout(timer);
  }, [situation]);
  return stale === situation;
}

interface PipProps {
  says: string;
  /** What the picture adds, for a screen reader. */
  shows?: string;
  mood?: Mood;
  safe?: readonly number[];
}

export function Pip({ says, shows = "", mood = "glad", safe }: PipProps) {
  useAnnouncement(`${says} ${shows}`.trim());
  useReadAloud(says);
  return (
    <div class="above pip">
      <Face rival="pip" mood={mood} />
      <div class="card bubble">
        <p>{says}</p>
        {safe && <Faces safe={safe} />}
      </div>
    </div>
  );
}

/** The hand, on a control outside the board. */
export const Pointer = () => (
  <svg class="pointer" viewBox="-20 -5 70 60" aria-hidden="true">
    <Hand />
  </svg>
);

export const Panel = ({ children }: { children: ComponentChildren }) => (
  <div class="panel lesson-panel">
    <div class="buttons">{children}</div>
  </div>
);

/** The die, which is the main button while it waits to be rolled. */
export function LessonDie({ face, spent, onRoll }: { face?: number; spent?: number; onRoll?: false | (() => void) }) {
  const hesitates = useIdle(`${Boolean(onRoll)}`);
  if (!onRoll)
    return (
      <span class="lesson-die">
        <BigDie face={face} spent={spent} />
      </span>
    );
  return (
    <button type="button" class="main lesson-die die-button" aria-label={t("table.rollDie")} onClick={onRoll}>
      <BigDie />
      {hesitates && <Pointer />}
    </button>
  );
}

export function NextButton({ onClick }: { onClick: false | (() => void) }) {
  const hesitates = useIdle(`${Boolean(onClick)}`);
  return (
    <PanelButton main={onClick ? true : "choosing"} label={t("lesson.next")} onClick={onClick}>
      <svg class="arrow" viewBox="0 0 20 20" aria-hidden="true">
        <path d="M3 10h14m-6-6 6 6-6 6" />
      </svg>
      {onClick && hesitates && <Pointer />}
    </PanelButton>
  );
}
