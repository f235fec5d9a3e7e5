/** How long a server may send nothing. One that is working sends a heartbeat every two seconds. */
const SILENCE_MS = 10_000;
const HEARTBEAT = "Omba-Heartbeat";

/** A whole answer, however long it takes while bytes keep coming. `onProgress` is told how many have come. */
export async function fetchUntilSilent(request: Request, onProgress?: (bytes: number) => void): Promise<Response> {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let timer = setTimeout(abort, SILENCE_MS);
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(abort, SILENCE_MS);
  };
  request.signal.addEventListener("abort", abort);
  request.headers.set(HEARTBEAT, "1");
  try {
    const response = await fetch(request, { signal: controller.signal });
    const reader = response.body?.getReader();
    if (!reader || response.status === 204) return response;
    heard();
    const chunks = [];
    let bytes = 0;
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heard();
      chunks.push(chunk.value);
      bytes += chunk.value.length;
      onProgress?.(bytes);
    }
    const body = new Blob(chunks);
    return response.headers.has(HEARTBEAT) ? afterHeartbeats(await body.text()) : new Response(body, response);
  } finally {
    clearTimeout(timer);
  }
}

/** Heartbeats are line breaks. The three digits of the real status follow them, and then the real body. */
function afterHeartbeats(text: string): Response {
  const answer = text.trimStart();
  return new Response(answer.slice(3), { status: Number(answer.slice(0, 3)) });
}
