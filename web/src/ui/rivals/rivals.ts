import { RIVALS, type Rival } from "../../data/storage/values/stars";
import { type Key, t } from "../language";

export { levelOf, rivalOf } from "../../data/rivals";
export { RIVALS, type Rival };
export type Mood = "calm" | "glad" | "startled";

export const rivalName = (rival: Rival) => t(`rival.${rival}` as Key);

/** How a rival plays, in a line. */
export const rivalBlurb = (rival: Rival) => t(`rival.${rival}.about` as Key);
