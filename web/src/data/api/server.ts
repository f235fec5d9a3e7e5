import { inParts, ring } from "./bell";
import { act } from "./changes";
import { answer, api, at, bearer, Refusal, root } from "./client";
import type { Host } from "./interface";
import { follow } from "./live";
import { withAnyToken } from "./tableTokens";
import type { Row } from "./types";

/** The application on a server. */
export const server: Host = {
  about: () => answer(api.GET("/api/page/about")),
  createTable: (body) => answer(api.POST("/api/tables", { body })),

  table: (id, token) => withAnyToken(id, token, (it) => answer(api.GET("/api/tables/{id}", at(id, it)))),
  me: (id, token) => answer(api.GET("/api/page/tables/{id}/me", at(id, token))),
  act,
  rematch: (id, token, body) => answer(api.POST("/api/tables/{id}/rematch", { ...at(id, token), body })),
  record: (id, token) =>
    withAnyToken(id, token, (it) => answer(api.GET("/api/tables/{id}/record", { ...at(id, it), parseAs: "text" }))),
  follow: (id, token, listener) => follow(id, token, listener, () => server.table(id, token)),

  places: inParts((games) => answer(api.POST("/api/page/places", { body: { games } }))),
  ring,

  outlook: (position) => answer(api.GET("/api/page/outlook", { params: { query: { position } } })),
  lesson: () => answer(api.GET("/api/page/lesson")),
  analysis: (position) => answer(api.POST("/api/page/analysis", { body: { position } })),
  verdict: (body) => answer(api.POST("/api/page/verdict", { body })),
  hint: (position, roll) => answer(api.POST("/api/page/hint", { body: { position, roll } })),
  mistake: (body) => answer(api.POST("/api/page/mistake", { body })),
  schedule: (body) => answer(api.POST("/api/page/schedule", { body })),
  fresh: (body) => answer(api.POST("/api/page/fresh", { body })),
  daily: (date) => answer(api.GET("/api/page/daily", { params: { query: { date } } })),
  puzzle: (grade, seed) => answer(api.GET("/api/page/puzzle", { params: { query: { grade, seed } } })),
  merit: (body) => answer(api.POST("/api/page/merit", { body })),
  checkSaved: (parts) => answer(api.POST("/api/page/saved", { body: { parts } })),
  assess: (body) => answer(api.POST("/api/page/assess", { body })),
  progress: (body) => answer(api.POST("/api/page/progress", { body })),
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

async function* lines(body: NonNullable<Response["body"]>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const whole = (unfinished + chunk.value).split("\n");
    unfinished = whole.pop() ?? "";
    yield* whole;
  }
}
