/** A file of the site. The page itself has an empty path. */
export interface SiteFile {
  path: string;
  size: number;
  sha256: string;
}

/** How much of its build the service worker has cached. */
export interface Kept {
  /** From 0 to 1. Only 1 once every file is in the cache. */
  fraction: number;
  trouble?: "cut_off" | "no_room";
}

/** What a service worker may be asked, and the answer to each. */
export interface Answers {
  /** Fetch whatever is missing. */
  keep: Kept;
  /** Whether only one tab has the site open. */
  isAlone: boolean;
  /** Replace the build in use. */
  takeOver: unknown;
}

/** The address at which a tab waits while a newer build takes over. */
export const HANDOVER = "updating";
