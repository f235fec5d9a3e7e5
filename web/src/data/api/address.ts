import { readInvitation } from "./links";

/** An address that may be somebody's: a game's table or review, or an event. */
export interface Address {
  kind: "table" | "event";
  id: string;
  /** Only in a private link. */
  token?: string;
}

/** An event's projector is nobody's. */
export function readAddress(path: string): Address | undefined {
  const [, screen, rest] = /^\/(table|review|games|event)\/(?![^/]+\/screen$)(.+)/.exec(path) ?? [];
  const kind = screen === "event" ? "event" : "table";
  return rest ? { kind, ...readInvitation(`/${kind}/${rest}`) } : undefined;
}
