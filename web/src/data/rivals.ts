import { RIVALS, type Rival } from "./storage/values/stars";

const BY_LEVEL: Record<string, Rival> = { beginner: "pip", casual: "bruno", strong: "inka", master: "mora" };

/** Who plays at a level, which may be a rival's own name. The bots kept for research are nobody. */
export const rivalOf = (level?: string | null): Rival | undefined =>
  RIVALS.find((rival) => rival === level || rival === BY_LEVEL[level ?? ""]);

/** The level that a rival is also known as, or else its name. Results are stored under this. */
export const levelOf = (rival: Rival) => Object.keys(BY_LEVEL).find((level) => BY_LEVEL[level] === rival) ?? rival;
