import type { Outlook } from "../../data/api/types";
import steps from "./steps.json";

/** South is the learner, and North is Pip. */
export interface LessonStep {
  name: "enter" | "count" | "drag" | "climb" | "descend" | "faces" | "trap" | "out";
  roll: number | null;
  /** The legal moves that do the task. */
  answers: string[];
  outlook: Outlook;
  /** For each wrong move, the position after it, with Pip's reply as its only move. */
  replies: Record<string, Outlook>;
}

/** Written by scripts/lesson.py. */
export const STEPS = steps as unknown as LessonStep[];
