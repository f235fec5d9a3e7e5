import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fetchUntilSilent } from "./transport";

beforeEach(() => vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] }));
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A server that sends a chunk every nine seconds, and then ends its answer or falls silent. */
function sending(chunks: string[], { ends = true, headers = {} } = {}) {
  vi.stubGlobal("fetch", async (_: Request, { signal }: { signal: AbortSignal }) => {
    const body = new ReadableStream({
      start(stream) {
        signal.addEventListener("abort", () => stream.error(signal.reason));
        for (const [index, chunk] of chunks.entries())
          setTimeout(() => stream.enqueue(new TextEncoder().encode(chunk)), 9000 * (index + 1));
        if (ends) setTimeout(() => stream.close(), 9000 * chunks.length);
      },
    });
    return new Response(body, { headers });
  });
}

const request = (signal?: AbortSignal) => new Request("http://localhost/", { signal });

test("an answer isn't cut while it advances, and tells its progress", async () => {
  sending(["ab", "c", "d"], { headers: { "Content-Type": "application/zip" } });
  const progress: number[] = [];
  const answer = fetchUntilSilent(request(), (bytes) => progress.push(bytes));
  await vi.runAllTimersAsync();
  const file = await (await answer).blob();
  expect([await file.text(), file.type, progress]).toEqual(["abcd", "application/zip", [2, 3, 4]]);
});

test("a refusal that follows heartbeats keeps its status", async () => {
  sending(["\n", "\n", "503", '{"code":"busy"}'], { headers: { "Omba-Heartbeat": "1" } });
  const answer = fetchUntilSilent(request());
  await vi.runAllTimersAsync();
  expect([(await answer).status, await (await answer).json()]).toEqual([503, { code: "busy" }]);
});

test("silence ends a request", async () => {
  sending(["a"], { ends: false });
  await Promise.all([expect(fetchUntilSilent(request())).rejects.toThrow(/abort/), vi.runAllTimersAsync()]);
});

test("a reader that goes ends its request", async () => {
  sending([], { ends: false });
  const reader = new AbortController();
  const answer = fetchUntilSilent(request(reader.signal));
  reader.abort();
  await expect(answer).rejects.toThrow(/abort/);
});
