import type { Refusal } from "./client";
import type * as Api from "./types";

export interface Listener {
  onTable(table: Api.Table): void;
  onRefusal(refusal: Refusal): void;
}

/** What a table needs of the application, wherever it runs. Every failure is thrown as a Refusal. */
export interface Host {
  about(): Promise<Api.About>;
  createTable(wanted: Api.NewTable): Promise<{ token: string; table: Api.Table }>;

  /** Only the tables of a locked event need a token to be looked at. */
  table(id: string, token?: string): Promise<Api.Table>;
  me(id: string, token: string): Promise<Api.Me>;
  act(id: string, token: string | undefined, action: Api.Action & { version: number }): Promise<Api.Table>;
  rematch(id: string, token: string | undefined, wanted?: Api.NewRematch): Promise<Api.Table>;
  record(id: string, token?: string): Promise<string>;
  /** Keeps a listener up to date with a table. */
  follow(id: string, token: string | undefined, listener: Listener): { refresh(): void; stop(): void };

  /** What has become of many games, but for those whose version is still the given one. */
  places(games: Api.HeldGame[]): Promise<Api.Place[]>;
  /** Says which of these games may have changed, until the returned function is called. */
  watchGames(games: Api.HeldGame[], onChange: (ids: string[]) => void): () => void;
}

/** What the application answers without a table. */
export interface Questions {
  ask: Api.Ask;
  /** Takes bytes, so that Python can refuse a file that isn't UTF-8. */
  openRecord(bytes: Blob): Promise<Api.OpenedRecord>;
  /** Tells each part as soon as it is known, until the signal says to stop. */
  review(game: Api.ReviewRequest, tell: (part: Api.ReviewPart) => void, signal: AbortSignal): Promise<void>;
}
