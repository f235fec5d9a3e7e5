import { answer, api, at, bearer, Refusal, root } from "./client";
import { inBatches, watchGames } from "./heldGames";
import type { Host, Questions } from "./interface";
import { act, follow } from "./live";
import { withAnyToken } from "./tableTokens";
import type { HeldGame, Row } from "./types";

/** The application on a server. */
export const server: Host & Questions = {
  about: () => answer(api.GET("/api/page/about")),
  createTable: (body) => answer(api.POST("/api/tables", { body })),

  table: (id, token) => withAnyToken(id, token, (it) => answer(api.GET("/api/tables/{id}", at(id, it)))),
  me: (id, token) => answer(api.GET("/api/page/tables/{id}/me", at(id, token))),
  act,
  rematch: (id, token, body) => answer(api.POST("/api/tables/{id}/rematch", { ...at(id, token), body })),
  record: (id, token) =>
    withAnyToken(id, token, (it) => answer(api.GET("/api/tables/{id}/record", { ...at(id, it), parseAs: "text" }))),
  follow: (id, token, listener) => follow(id, token, listener, () => server.table(id, token)),

  places: inBatches((games) => answer(api.POST("/api/page/places", { body: { games } }))),
  watchGames,

  // openapi-fetch can't follow a generic name, so the types are checked at the caller, by Ask.
  ask: (name, body) => answer(api.POST(`/api/page/${name as "outlook"}`, { body: body as never })) as never,
  openRecord(bytes) {
    const headers = { "Content-Type": "application/octet-stream" };
    return answer(api.POST("/api/page/record", { body: "", bodySerializer: () => bytes, headers }));
  },

  async review(game, tell, signal) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
    try {
      const response = await fetch(`${root}/api/page/review`, { ...request, body: JSON.stringify(game) });
      if (!response.ok || !response.body) throw new Refusal(await response.json());
      for await (const line of lines(response.body)) tell(JSON.parse(line));
    } catch (error) {
      throw error instanceof Refusal ? error : new Refusal();
    }
  },
};

/** Hands the server a table from this browser. `replaces` is the version there that it is known to continue. */
export const adoptTable = (body: Row, token: string | undefined, replaces?: number) =>
  answer(api.POST("/api/page/tables", { body, headers: bearer(token), params: { query: { replaces } } }));

/** A match's tables, as this browser would keep them. */
export const readRows = (games: HeldGame[]) => answer(api.POST("/api/page/rows", { body: { games } }));

/** Has the server delete the tables, if they are still at these versions. */
export const giveUpTables = (games: HeldGame[]) => answer(api.POST("/api/page/give-up", { body: { games } }));

async function* lines(body: NonNullable<Response["body"]>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (unfinished + chunk.value).split("\n");
    unfinished = whole.pop() ?? "";
    yield* whole;
  }
}
